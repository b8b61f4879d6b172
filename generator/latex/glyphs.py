"""The characters of which the math font has other forms. Its script makes them from these lists."""

# Also drawn just above the baseline, and with a width.
ACCENTS = "¯ˆ˜˙¨ˇ˘´`˚\u20d7\u20db\u20dc"
# Also drawn in each of TeX's four sizes, which are heights in ems.
BRACKETS = "()[]{}|‖⟨⟩⌊⌋⌈⌉/\\"
BRACKET_SIZES = {"size1": 1.2, "size2": 1.8, "size3": 2.4, "size4": 3.0}
# The OpenType feature that selects each form, by the form's class in math.css.
FEATURES = {"size1": "ss01", "size2": "ss02", "size3": "ss03", "size4": "ss04", "accent": "ss05"}
