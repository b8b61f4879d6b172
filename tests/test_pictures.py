"""Pillow writes the pictures, and judges what is left of them."""

import re
import struct
from base64 import b64decode, b64encode, encodebytes
from io import BytesIO
from pathlib import Path
from random import Random
from urllib.parse import quote
from zlib import crc32

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import ExifTags, Image, ImageCms, ImageSequence, PngImagePlugin
from PIL.TiffImagePlugin import IFDRational
from stepnotes.errors import AuthorError, Location
from stepnotes.pictures.published import published_bytes, without_metadata_in_data_urls

AT = Location(Path("note.md"))
Tag = ExifTags.Base
SECRET = b"Ada Secret"
XMP = b'<x:xmpmeta xmlns:x="adobe:ns:meta/">' + SECRET + b"</x:xmpmeta>"
PROFILE = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
LOOK = ("icc_profile", "transparency", "gamma", "duration", "loop", "adobe_transform")


def noise(mode="RGB", size=(24, 16), seed=0):
    pixels = Random(seed).randbytes(4 * size[0] * size[1])
    image = Image.frombytes("RGBA", size, pixels)
    return image if mode == "RGBA" else image.convert("RGB").convert(mode)


def saved(image, kind, **options):
    file = BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def exif(orientation=6, endian=">"):
    tags = Image.Exif()
    tags.endian = endian
    tags.update({Tag.Orientation: orientation, Tag.Artist: SECRET.decode()})
    tags[ExifTags.IFD.Exif] = {Tag.CameraOwnerName: SECRET.decode(), Tag.MakerNote: SECRET}
    tags[ExifTags.IFD.GPSInfo] = {ExifTags.GPS.GPSLatitude: (48.0, 51.0, 29.0)}
    return tags.tobytes()


def photo(kind, mode="RGB", size=(24, 16), **options):
    """A picture with the secret in every place where Pillow can write it."""
    texts = PngImagePlugin.PngInfo()
    texts.add_text("Author", SECRET.decode())
    texts.add_itxt("XML:com.adobe.xmp", XMP.decode())
    texts.add(b"gAMA", (50_000).to_bytes(4))
    private = {"exif": exif(), "xmp": XMP, "comment": SECRET, "pnginfo": texts}
    data = saved(noise(mode, size), kind, **{"icc_profile": PROFILE, **private, **options})
    assert SECRET in data
    return data


def look(data):
    with Image.open(BytesIO(data)) as image:
        frames = [
            (frame.convert("RGBA").tobytes(), frame.size, [frame.info.get(key) for key in LOOK])
            for frame in ImageSequence.Iterator(image)
        ]
        return frames, image.getexif().get(Tag.Orientation)


def segment(marker, body):
    return bytes([0xFF, marker]) + (len(body) + 2).to_bytes(2) + body


def chunk(name, body):
    return len(body).to_bytes(4) + name + body + crc32(name + body).to_bytes(4)


@pytest.fixture(scope="module")
def publish(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pictures")

    def publish(data, name="picture.bin"):
        (folder / name).write_bytes(data)
        return published_bytes(folder / name)

    return publish


MOVING = {"save_all": True, "append_images": [noise(seed=1)], "duration": 70, "loop": 3}
PHOTOS = {
    "jpeg": photo("JPEG"),
    "progressive jpeg": photo("JPEG", progressive=True),
    "jpeg with restarts": photo("JPEG", restart_marker_blocks=1),
    "cmyk jpeg": photo("JPEG", "CMYK"),
    "rgb jpeg": photo("JPEG", keep_rgb=True),
    "jpeg with a profile in two segments": photo("JPEG", icc_profile=PROFILE + bytes(70_000)),
    "png": photo("PNG", "RGBA"),
    "png with a palette": photo("PNG", "P", transparency=3),
    "moving png": photo("PNG", **MOVING),
    "webp": photo("WEBP", "RGBA"),
    "lossless webp": photo("WEBP", lossless=True),
    "moving webp": photo("WEBP", **MOVING),
    "moving gif": photo("GIF", "P", transparency=3, **MOVING),
}


@pytest.mark.parametrize("name", PHOTOS)
def test_a_photo_loses_its_details_and_keeps_its_look(name, publish):
    published = publish(PHOTOS[name] + b"a motion photo of " + SECRET)
    assert SECRET not in published
    assert set(Image.open(BytesIO(published)).getexif()) <= {Tag.Orientation}
    assert look(published) == look(PHOTOS[name])


@given(
    kind=st.sampled_from(["JPEG", "PNG", "WEBP"]),
    size=st.tuples(st.integers(1, 40), st.integers(1, 40)),
    orientation=st.integers(1, 8),
    endian=st.sampled_from("<>"),
    trailer=st.binary(),
)
def test_any_size_and_orientation_is_kept(publish, kind, size, orientation, endian, trailer):
    data = photo(kind, size=size, exif=exif(orientation, endian))
    published = publish(data + trailer)
    assert SECRET not in published
    assert look(published) == (look(data)[0], orientation)
    assert publish(published) == published


@given(name=st.sampled_from(list(PHOTOS)), at=st.integers(12, 1500), junk=st.binary(max_size=4))
def test_changed_bytes_give_a_located_error_or_a_picture_that_is_stable(publish, name, at, junk):
    data = PHOTOS[name]
    try:
        published = publish(data[:at] + junk + data[at + len(junk) :])
    except AuthorError as error:
        assert "picture.bin:1: the " in str(error)
    else:
        assert publish(published) == published


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "GIF", "TIFF", "AVIF", "BMP", "JPEG2000"])
def test_a_picture_without_details_keeps_every_byte(kind, publish):
    data = saved(noise(), kind)
    assert publish(data) == data


@pytest.mark.parametrize("data", [b"", b"x,y\n1,2\n", b"%PDF-1.7 " + XMP, b"RIFF\0\0\0\0WAVE"])
def test_other_files_are_unchanged_whatever_their_name(data, publish):
    assert publish(data, "other.jpg") == data


def test_a_photo_is_known_under_any_name(publish):
    assert SECRET not in publish(PHOTOS["jpeg"], "photo.html")


def test_thumbnails_and_unknown_segments_of_a_jpeg_go(publish):
    plain, small = saved(noise(), "JPEG"), saved(noise(size=(4, 4)), "JPEG", comment=SECRET)
    head, jfif, rest = plain[:2], plain[6:20], plain[20:-2]
    extras = [
        segment(0xE0, jfif[:12] + b"\x04\x01" + SECRET.ljust(12)),
        segment(0xE0, b"JFXX\0\x10" + small),
        segment(0xE1, b"Exif\0\0MM\0*\0\0\0\x08\0\0\0\0\0\0" + small),
        segment(0xE2, b"FPXR\0" + SECRET),
        segment(0xEB, b"JP" + SECRET),
        segment(0xED, b"Photoshop 3.0\08BIM\x04\x04" + SECRET),
        b"stray bytes of " + SECRET,
    ]
    assert publish(head + b"".join(extras) + rest + segment(0xFE, SECRET) + b"\xff\xd9") == plain


def test_the_second_picture_of_a_jpeg_goes(publish):
    data = saved(noise(), "MPO", save_all=True, append_images=[noise(seed=1)])
    assert len(look(data)[0]) == 2
    assert look(publish(data))[0] == look(data)[0][:1]


def test_unknown_chunks_of_a_png_go_wherever_they_are(publish):
    plain = saved(noise(), "PNG")
    extras = b"".join(chunk(name, SECRET) for name in (b"zTXt", b"tIME", b"caBX", b"eXIf"))
    assert publish(plain[:33] + extras + plain[33:-12] + extras + plain[-12:]) == plain


def test_unknown_chunks_inside_a_webp_frame_go(publish):
    plain = saved(noise(), "WEBP", **MOVING)
    extra = b"note" + len(SECRET).to_bytes(4, "little") + SECRET
    data = bytearray(plain + extra)
    for at in (4, plain.rindex(b"ANMF") + 4):
        struct.pack_into("<I", data, at, struct.unpack_from("<I", data, at)[0] + len(extra))
    assert publish(data) == plain


def test_a_webp_no_longer_announces_what_it_has_lost(publish):
    data = saved(noise("RGBA"), "WEBP", xmp=XMP, exif=b"Exif\0\0" + SECRET)
    assert publish(data) == saved(noise("RGBA"), "WEBP")


def test_the_tags_for_density_and_color_stay(publish):
    tags = Image.Exif()
    outer = {Tag.XResolution: 144, Tag.YResolution: 144, Tag.ResolutionUnit: 2}
    inner = {Tag.ColorSpace: 0xFFFF, Tag.ExifImageWidth: 12, Tag.ExifImageHeight: 8}
    inner[Tag.Gamma] = IFDRational(22, 10)
    tags.update({**outer, Tag.DateTime: "2020:01:02 03:04:05"})
    tags[ExifTags.IFD.Exif] = {**inner, Tag.LensModel: "50 mm", ExifTags.IFD.Interop: {1: "R03"}}
    left = Image.open(BytesIO(publish(photo("JPEG", exif=tags)))).getexif()
    assert left.get_ifd(ExifTags.IFD.Interop) == {1: "R03"}
    assert left.get_ifd(ExifTags.IFD.Exif).keys() == {*inner, ExifTags.IFD.Interop}
    assert left.get_ifd(ExifTags.IFD.Exif).items() > inner.items()
    assert {tag: left[tag] for tag in left if tag != ExifTags.IFD.Exif} == outer


def test_exif_that_is_cut_short_still_gives_its_orientation(publish):
    assert look(publish(photo("JPEG", exif=exif()[:34])))[1] == 6


@pytest.mark.parametrize("name", PHOTOS)
@pytest.mark.parametrize("end", [14, 200, -30])
def test_a_picture_that_is_cut_short_is_refused(name, end, publish):
    message = r"cut\.jpg:1: the \w+ picture is damaged, .*; open it in a picture editor"
    with pytest.raises(AuthorError, match=message):
        publish(PHOTOS[name][:end], "cut.jpg")


def test_a_gif_may_lack_the_mark_at_its_end(publish):
    assert look(publish(PHOTOS["moving gif"].removesuffix(b";"))) == look(PHOTOS["moving gif"])


def test_a_png_with_a_wrong_checksum_is_refused(publish):
    data = bytearray(PHOTOS["png"])
    data[data.index(b"IDAT") + 20] ^= 1
    with pytest.raises(AuthorError, match="the PNG picture is damaged"):
        publish(data)


def tiff_with_an_artist_on_its_second_page():
    second = noise(seed=1)
    second.encoderinfo = {"tiffinfo": {Tag.Artist: "Ada"}}
    return saved(noise(), "TIFF", save_all=True, append_images=[second])


UNCLEANABLE = [
    ("AVIF", saved(noise(), "AVIF", exif=exif())),
    ("AVIF", saved(noise(), "AVIF", xmp=XMP)),
    ("AVIF", saved(noise(), "AVIF", xmp=XMP, **MOVING)),
    # The two formats share their container.
    ("HEIC", saved(noise(), "AVIF", exif=exif()).replace(b"avif", b"heic")),
    ("TIFF", saved(noise(), "TIFF", exif=exif())),
    ("TIFF", saved(noise(), "TIFF", tiffinfo={700: XMP}, big_tiff=True)),
    ("TIFF", tiff_with_an_artist_on_its_second_page()),
    ("JPEG XL", b"\0\0\0\x0cJXL \r\n\x87\n\0\0\0\x12Exif" + SECRET),
    ("raw", b"FUJIFILMCCD-RAW 0201"),
]


@pytest.mark.parametrize(("name", "data"), UNCLEANABLE, ids=[name for name, _ in UNCLEANABLE])
def test_details_that_cannot_be_removed_are_refused(name, data, publish):
    message = rf"photo:1: the {name} picture holds details .*; export it as JPEG, PNG or WebP$"
    with pytest.raises(AuthorError, match=message):
        publish(data, "photo")


PLAIN = saved(noise(), "PNG")
# Every remainder of three, so that some have no padding to mark their end.
PRIVATE = [PLAIN[:33] + chunk(b"tEXt", b"Author\0" + SECRET * n) + PLAIN[33:] for n in (1, 2, 3)]


def url(data):
    return "data:image/png;base64," + b64encode(data).decode()


@pytest.mark.parametrize("private", PRIVATE, ids=len)
@pytest.mark.parametrize(
    "text",
    [
        '![A photo](URL "Title") and ![again](<URL>)',
        "[photo]: URL\nWords follow",
        '<img src=URL alt="photo">',
        '<img srcset="URL 1x, URL 2x"> <img srcset="URL 640w">',
        "p { background: url( URL ) } a { background: url('URL') }",
        "url(\"data:image/svg+xml,%3Csvg%3E%3Cimage href='URL'/%3E\")",
    ],
)
def test_a_pasted_picture_is_cleaned_and_the_text_around_it_stays(text, private):
    cleaned = without_metadata_in_data_urls(text.replace("URL", url(private)), AT)
    assert cleaned == text.replace("URL", url(PLAIN))


@pytest.mark.parametrize(
    "spell",
    [
        lambda lines: "\n" + lines,
        lambda lines: lines.replace("\n", "&#10;"),
        lambda lines: lines.replace("\n", " ").replace("=", ""),
        lambda lines: lines.replace("\n", "\\\n"),
        lambda lines: lines.replace("\n", "\\n").replace("/", "\\/"),
        lambda lines: lines.replace("+", "&#x2B;").replace("=", "&#61;"),
        lambda lines: quote(lines, safe=""),
    ],
)
@pytest.mark.parametrize("start", ["data:image/jpeg;base64,", "DATA:;charset=utf-8; BASE64,"])
def test_wrapped_and_escaped_digits_are_read(start, spell):
    digits = spell(encodebytes(PRIVATE[0]).decode().strip())
    assert without_metadata_in_data_urls(f'"{start}{digits}"', AT) == (
        f'"{start}{b64encode(PLAIN).decode()}"'
    )


@pytest.mark.parametrize(
    "text",
    [
        "data: a.csv, b.csv (data:x,and then a good many words that are not base64 of anything)",
        '<link rel="icon" href="data:image/png;base64,iVBORw0KGgo=">',
        f"It starts as in {url(PLAIN)[:99]}...",
        f'"data:image/png;base64,{encodebytes(PLAIN).decode()}"',
        url(b"wOF2" + SECRET * 9),
    ],
    ids=["words", "blank", "excerpt", "clean", "font"],
)
def test_text_with_nothing_to_remove_is_unchanged(text):
    assert without_metadata_in_data_urls(text, AT) == text


@pytest.mark.parametrize(
    ("name", "text", "encoding"),
    [
        ("drawing", '<?xml version="1.0"?><svg>é<image href="URL"/></svg>', "utf-8-sig"),
        ("drawing.svg", '\n<svg>é<image href="URL"/></svg>', "utf-16"),
        ("page.HTML", 'Café <img src="URL">', "cp1252"),
        ("extra.css", "p { background: url(URL) }", "utf-8"),
    ],
)
def test_pictures_inside_markup_files_are_cleaned(name, text, encoding, publish):
    private, plain = (text.replace("URL", url(d)).encode(encoding) for d in (PRIVATE[0], PLAIN))
    assert publish(private, name) == plain


def test_a_picture_inside_a_pasted_svg_is_cleaned():
    svg = f'<svg><image href="{url(PRIVATE[0])}"/></svg>'
    cleaned = without_metadata_in_data_urls(url(svg.encode()), AT)
    assert b64decode(cleaned.partition(",")[2]).decode() == svg.replace(url(PRIVATE[0]), url(PLAIN))


def test_each_pasted_picture_that_is_refused_is_reported_at_its_line(tmp_path):
    text = f"Words\n![]({url(PLAIN[:-30])})\n\n![]({url(UNCLEANABLE[0][1])})"
    with pytest.raises(AuthorError) as caught:
        without_metadata_in_data_urls(text, Location(tmp_path / "note.md", 5))
    assert [problem.location.line for problem in caught.value.problems] == [6, 8]


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
@pytest.mark.parametrize(
    "files",
    [
        {"a.md": "![me](me.pic)"},
        {"a.md": "[me](me.pic)"},
        {"a.md": '<img srcset="me.pic 2x" alt="">'},
        {"a.md": "x", "site.yml": "css: a.css", "a.css": "p{background:url(me.pic)}"},
        {"a.md": "![me](URL)"},
        {"a.md": "[me](URL)"},
        {"a.md": '<div style="background:url(URL)">x</div>'},
        {"a.md": "x", "site.yml": "css: a.css", "a.css": "p{background:url(URL)}"},
    ],
)
def test_neither_site_nor_handout_tells_who_took_a_picture(build, kind, files):
    private = photo(kind)
    address = f"data:image/{kind.lower()};base64,{b64encode(private).decode()}"
    texts = {name: text.replace("URL", address) for name, text in files.items()}
    site = build(texts | {"me.pic": private})
    written = [path.read_bytes() for path in site.rglob("*.*") if path.is_file()]
    pasted = [
        b64decode(each) for data in written for each in re.findall(rb"base64,([\w+/=]+)", data)
    ]
    pictures = [data for data in written + pasted if data[:3] == private[:3]]
    assert len(pictures) == 2
    assert SECRET in private
    for picture in pictures:
        assert SECRET not in picture
        assert look(picture) == look(private)


def test_a_picture_that_cannot_be_cleaned_stops_the_build(build, tmp_path):
    with pytest.raises(AuthorError, match=r"me\.jpg:1: the JPEG picture is damaged"):
        build({"a.md": "![me](me.jpg)", "me.jpg": photo("JPEG")[:40]})
    assert not (tmp_path / "site").exists()
