import io

import pytest
from PIL import Image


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
def test_a_picture_has_the_colors_that_a_viewer_sees(first_run, image, color):
    found = first_run("image: a.png\nk: 1", files={"a.png": saved(image)})
    assert found.data.points.tolist() == [color] * 4


def test_a_photo_is_turned_upright_reduced_and_counted_in_bits(solve):
    image = Image.linear_gradient("L").resize((1024, 512))  # black at the top
    exif = Image.Exif()
    exif[0x0112] = 6  # the top belongs on the right
    found = solve("image: a.jpg\nk: 5", files={"a.jpg": saved(image, "JPEG", exif=exif)})
    run = found.views[0].first
    points, bits = run.clustering.data.points, run.json()
    assert run.sizes == ((128, 256), (512, 1024))
    assert points[0, 0] > 250 > 5 > points[127, 0]
    assert (bits["bits_before"], bits["bits_after"]) == (128 * 256 * 24, 128 * 256 * 3 + 5 * 24)


def test_a_bad_picture_is_refused(refusal):
    whole = saved(Image.linear_gradient("L"))
    for content in (b"text", whole[: len(whole) // 2]):
        assert refusal("k: 2\nimage: a.png", files={"a.png": content}).startswith(
            'note.md:12: "a.png" is damaged'
        )
    huge = saved(Image.new("1", (8000, 7000)))
    assert "limit of 50,000,000" in refusal("k: 2\nimage: a.png", files={"a.png": huge})
