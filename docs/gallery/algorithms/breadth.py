from stepnotes import Ask, Cells, Graph, Step, algorithm

CODE = ["Put the start in the queue", "Take the first node out", "Add its unseen neighbors"]


@algorithm(code=CODE)
def breadth_first(edges: list[tuple[str, str]], start: str, places: dict | None = None):
    hops, queue, done = {start: 0}, [start], []

    def panels(*active):
        graph = Graph(edges, places, labels=hops, active=active, faded=done)
        return graph, Cells(queue, title="Queue")

    yield Step(f"Search from {start}. Take neighbors in alphabetical order.", *panels(), line=1)
    while queue:
        node = queue.pop(0)
        neighbors = {a if b == node else b for a, b in edges if node in (a, b)}
        new = sorted(neighbors - hops.keys())
        hops |= dict.fromkeys(new, hops[node] + 1)
        queue += new
        said = f"{node} adds {', '.join(new)}." if new else f"{node} has no unseen neighbor."
        shown = panels(node, *((node, other) for other in new))
        ask = Ask("Which node leaves the queue next?", node)
        yield Step(said, *shown, line=3 if new else 2, ask=ask)
        done.append(node)
    yield Step("The queue is empty.", *panels(), values={"order": done, "hops": hops})
