from hypothesis import given
from hypothesis import strategies as st
from mcp_computer_use.model.geometry import Frame, Rect

places, sides = st.integers(-500, 4000), st.integers(1, 4000)
rects = st.builds(Rect, x=places, y=places, width=sides, height=sides)
frames = st.builds(lambda area, scale: Frame.plain(area).scaled(scale), rects, st.floats(0.02, 4))


@given(frames, st.data())
def test_a_point_of_a_picture_is_a_pixel_of_its_area_that_it_shows(frame, data):
    x, y = (data.draw(st.integers(0, side - 1)) for side in frame.whole.size)

    across, down = frame.point_in_scope(x, y)

    assert frame.area.contains(across, down)
    assert frame.in_picture(Rect(x=across, y=down, width=1, height=1)).contains(x, y)


@given(frames, rects)
def test_a_box_loses_nothing_on_its_way_into_a_picture_and_back(frame, box):
    assert frame.in_scope(frame.in_picture(box)).holds(box)
    assert (frame.in_scope(frame.whole), Rect.parse(str(box))) == (frame.area, box)
