"""What a student's copy leaves out."""


def test_a_callout_of_several_solutions_is_left_out_like_one(html):
    assert "secret" in html("> [!SOLUTIONS]\n> secret")
    assert "secret" not in html("> [!SOLUTIONS]\n> secret", answers=False)
