import pytest

OBJECTS = "points: {A: [1, 1], B: [2, 1], C: [4, 3], D: [5, 4]}\nstart: [A, B]\n"
HIDDEN = f"\n\n```kmeans\nid: objects\nhidden: true\n{OBJECTS}```"


def fence(keys):
    return f"```kmeans\n{keys}\n{OBJECTS}```\n"


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("{{ objects.rounds }} rounds", "<p>3 rounds</p>"),
        ("{{\xa0objects.rounds\xa0}} rounds", "<p>3 rounds</p>"),
        ("$J = {{objects.sse}}$", "<mn>1.5</mn>"),
        ("$x^{{ objects.k }}$", "<msup><mi>x</mi><mn>2</mn></msup>"),
        ("## After {{ objects.rounds }}", '<h2 id="after-3">After 3</h2>'),
        ("<div>{{ objects.n }}</div>", "<div>4</div>"),
        ("`{{ objects.n }}`", "<code>{{ objects.n }}</code>"),
        ("```\n{{ nobody.n }}\n```", "{{ nobody.n }}"),
        ("```quiz\n`{{ nobody.n }}`\nanswer: 1\n```", "{{ nobody.n }}"),
        (r"\{{ objects.n }}", "{{ objects.n }}"),
        (
            "{{ site.baseurl }} {{name}} {{< toc >}}",
            "{{ site.baseurl }} {{name}} {{&lt; toc &gt;}}",
        ),
        ("$x^{{2}}$", "<msup><mi>x</mi><mn>2</mn></msup>"),
        ("$x^{{2.5}}$", "<mn>2.5</mn>"),
    ],
)
def test_references_are_filled_in_and_other_braces_are_left(html, text, shown):
    assert shown in html(text + HIDDEN)


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("{{ objcts.sse }}", 'did you mean "objects"'),
        ("{{ objects.ssee }}", 'did you mean "sse"'),
        ("{{ objcts.sizes }}", 'did you mean "objects"'),
        ("{{ ojbects.ratio }}", 'did you mean "objects"'),
        ("{{ objects.sse }", "starts like a value"),
        ("{ objects.sse }}", "starts like a value"),
        ("{{ objects. sse }}", "starts like a value"),
        ("{{ objects.sse | round }}", "starts like a value"),
        ("{{ objects }}", "needs a field"),
        ("$ 1 + {{ objects.colour }} $", 'no field "colour"'),
    ],
)
def test_an_unknown_name_or_field_is_a_located_error(faults, text, advice):
    [(line, message)] = faults(f"a\nb {text}{HIDDEN}")
    assert line == 2
    assert advice in message


def test_a_point_is_not_broken_across_lines(read, html):
    text = "{{ objects.centers }}" + HIDDEN
    point = '<span style="white-space:nowrap">{}</span>'.format
    assert html(text) == f"<p>{point('(1.5, 1)')} and {point('(4.5, 3.5)')}</p>"
    assert read(text).description == "(1.5, 1) and (4.5, 3.5)"


def test_a_value_stays_text(html):
    example = "```kmeans\nid: a\nhidden: true\npoints: {'<b>*x*$y$': 1}\nk: 1\n```"
    assert html("{{ a.clusters }}\n" + example) == "<p>{&lt;b&gt;*x*$y$}</p>"


def test_a_reference_to_a_file_makes_it_an_input_and_draws_nothing(read):
    page = read("{{ four.sse }}", files={"examples/four.yml": OBJECTS})
    assert [path.name for path in page.inputs] == ["four.yml"]
    assert (page.description, page.has_figures) == ("1.5", False)


def test_each_figure_has_an_anchor_of_its_own(read):
    fences = ["title: Mine", "id: mine", "title: Four $k$", "title: Four $k$", "", "id: t"]
    page = read("# T\n" + "".join(map(fence, fences)))
    assert page.anchors == {"t", "mine-1", "mine", "four-k", "four-k-1", "figure-5", "t-1"}


def test_a_figures_title_is_text_with_math_and_references(html):
    found = html(
        "> [!EXAMPLE]\n> " + fence("id: a\ntitle: <i>*{{ a.n }}*</i> $x$").replace("\n", "\n> ")
    )
    assert "&lt;i&gt;*4*&lt;/i&gt; <math><mi>x</mi></math>" in found


def test_a_fault_in_a_figures_title_is_on_its_line(faults):
    assert [line for line, _ in faults(fence("id: a\ntitle: $\\nonesuch$"))] == [3]
