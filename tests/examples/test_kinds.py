"""Maps of starts, exercises, the choice of k and pictures."""

import io
from itertools import product

import numpy as np
import pytest
from PIL import Image
from scipy.spatial.distance import cdist
from sklearn.cluster import KMeans
from sklearn.metrics import silhouette_score

LINE = "points: [6, 12, 18, 24, 30, 42, 48]\n"


@pytest.mark.parametrize(
    ("data", "start", "cell"),
    [
        ("shape: smiley\n", "[4, 7], [6, 7], [5, 4]", "[4, 7], [6, 7], [{x}, {y}]"),
        ("shape: moons\ncenter: medoid\n", "[4, 7], [6, 7]", "[4, 7], [{x}, {y}]"),
        ("shape: blobs\naxes: [2, 1]\n", "[4, 7], [6, 7]", "[4, 7], [{y}, {x}]"),
        ("points: (1,5) (2,5) (9,5)\n", "[1, 5], [2, 5]", "[1, 5], [{x}, {y}]"),
        (LINE, "18, 45", "{x}, {y}"),
        (LINE, "6, 12, 18", "6, 12, {x}"),
    ],
)
def test_cells_of_a_start_map_equal_direct_runs(solve, first_run, data, start, cell):
    found = solve(f"{data}start: [{start}]\nexplore: true").views[0].start_map(16)
    cells = list(product(found.ys if len(found.ys) else [None], found.xs))
    assert len(cells) == len(found.traces) == len(found.basins) <= 256
    assert 1 <= len(found.costs) <= 6
    for (y, x), trace, basin in list(zip(cells, found.traces, found.basins, strict=True))[::11]:
        direct = first_run(f"{data}start: [{cell.format(x=x, y=y)}]").trace
        for ours, theirs in zip(trace.rounds, direct.rounds, strict=True):
            assert ours.labels.tolist() == theirs.labels.tolist()
            assert (ours.centers.tolist(), ours.cost) == (theirs.centers.tolist(), theirs.cost)
        assert found.costs[basin][0] <= direct.final.cost <= found.costs[basin][1]


def test_a_start_map_has_round_starts_shared_rounds_and_a_basin_for_each_minimum(solve):
    view = solve(f"{LINE}start: [18, 45]\nexplore: true").views[0]
    found = view.start_map(16)
    assert found.xs.tolist() == list(range(6, 49, 3))
    assert view.start_map(6).xs.tolist() == [0, 10, 20, 30, 40, 50]
    assert found.costs == ((348, 348), (378, 378), (432, 432))
    assert len({id(trace.final) for trace in found.traces}) <= 3 * 2  # in either order


def test_minima_within_half_a_percent_share_a_basin(solve):
    # Either neighbor may take the middle point: 1000²/2, or 1001²/2.
    view = solve("points: [0, 1000, 2001]\nk: 2\nexplore: true").views[0]
    assert view.start_map(16).costs[0] == (500_000, 501_000.5)


def test_the_earliest_of_the_cheapest_restarts_is_shown(first_run):
    run = first_run(f"{LINE}k: 2\nstart: random\nrestarts: 20")
    assert run.restart_costs.count(348) > 1
    assert run.best_restart == run.restart_costs.index(348)


@pytest.mark.parametrize(("n", "k", "d"), [(6, 2, 2), (3, 2, 1), (12, 4, 1), (8, 3, 3)])
def test_exercises_are_distinct_and_pleasant(solve, n, k, d):
    problems = solve(("exercise", f"n: {n}\nk: {k}\ndimensions: {d}\nvariants: 8")).problems
    assert len({problem.data.points.tobytes() for problem in problems}) == 8
    for problem in problems:
        points, trace = problem.data.points, problem.trace
        assert problem.data.names == tuple("ABCDEFGHIJKL"[:n])
        assert np.unique(points, axis=0).shape == (n, d)
        assert set(points.ravel()) <= set(range(1, 49))
        assert trace.start.centers.tolist() == points[list(trace.start.picks)].tolist()
        assert len(trace.rounds) in (3, 4)
        for index, step in enumerate(trace.rounds):
            apart = np.sort(cdist(points, trace.centers_before(index)))
            assert (apart[:, 1] - apart[:, 0]).min() > 0.19
            assert len(set(step.labels)) == k


@pytest.mark.parametrize("keys", ["n: 5", "n: 3\ndimensions: 1", "n: 4\ndimensions: 3"])
def test_the_problem_of_a_worksheet_is_never_one_of_the_site(solve, keys):
    def points(variant, seed=0):
        found = solve(("exercise", f"{keys}\nvariants: 20\nseed: {seed}"), variant=variant)
        return [problem.data.points.tobytes() for problem in found.problems]

    on_site = {*points(None), *points(None, seed=1)}
    on_paper = [each for variant in (1, 2, 3, 4, 10**6) for each in points(variant)]
    assert len(set(on_paper)) == 5
    assert on_site.isdisjoint(on_paper)
    assert len(on_site) > 20


def test_a_seed_gives_the_site_the_problem_that_readers_have_saved_work_on(solve):
    first = solve(("exercise", "variants: 3")).problems[0]
    assert first.data.points.tolist() == [[2, 5], [5, 1], [6, 7], [7, 6], [9, 5], [9, 6]]


def test_choose_k_finds_the_three_blobs_with_a_trustworthy_elbow(solve):
    found = solve(("choose-k", "shape: blobs"))
    points = found.runs[0].data.points
    assert (len(found.runs), found.best_k, found.silhouettes[0]) == (8, 3, None)
    for run, silhouettes in zip(found.runs[1:], found.silhouettes[1:], strict=True):
        oracle = KMeans(run.trace.k, n_init=10, random_state=0).fit(points)
        assert run.trace.final.sse <= 1.06 * oracle.inertia_
        assert silhouettes.mean == pytest.approx(silhouette_score(points, run.trace.final.labels))


def saved(image, kind="PNG", **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


@pytest.mark.parametrize(
    ("image", "color"),
    [
        (Image.new("RGB", (2, 2), (10, 20, 30)), [10, 20, 30]),
        (Image.new("RGB", (2, 2), (255, 0, 0)).quantize(), [255, 0, 0]),
        (Image.new("RGBA", (2, 2), (0, 0, 0, 0)), [255, 255, 255]),
        (Image.new("LA", (2, 2), (0, 51)), [204, 204, 204]),
        (Image.new("L", (2, 2), 77), [77, 77, 77]),
        (Image.new("I;16", (2, 2), 100 * 257), [100, 100, 100]),
        (Image.new("1", (2, 2), 1), [255, 255, 255]),
    ],
    ids=lambda value: getattr(value, "mode", ""),
)
def test_a_picture_has_the_colors_that_a_viewer_sees(solve, image, color):
    found = solve("image: a.png\nk: 1", files={"a.png": saved(image)})
    assert found.run.data.points.tolist() == [color] * 4


def test_a_photo_is_turned_upright_reduced_and_counted_in_bits(solve):
    image = Image.linear_gradient("L").resize((1024, 512))  # black at the top
    exif = Image.Exif()
    exif[0x0112] = 6  # the top belongs on the right
    found = solve("image: a.jpg\nk: 5", files={"a.jpg": saved(image, "JPEG", exif=exif)})
    assert (found.size, found.original_size) == ((128, 256), (512, 1024))
    assert found.run.data.points[0, 0] > 250 > 5 > found.run.data.points[127, 0]
    assert (found.bits_before, found.bits_after) == (128 * 256 * 24, 128 * 256 * 3 + 5 * 24)


def test_a_bad_picture_is_refused(refusal):
    whole = saved(Image.linear_gradient("L"))
    for content in (b"text", whole[: len(whole) // 2]):
        assert refusal("k: 2\nimage: a.png", files={"a.png": content}).startswith(
            'note.md:12: "a.png" is damaged'
        )
    huge = saved(Image.new("1", (8000, 7000)))
    assert "limit of 50,000,000" in refusal("k: 2\nimage: a.png", files={"a.png": huge})
