//! A picture of a part of the page. It paints each element's background and text where the browser has laid them out,
//! so the picture follows the style sheet, edits included.

use crate::dom::{by_id, document, once, window};
use wasm_bindgen::prelude::*;
use web_sys::{Blob, CanvasRenderingContext2d, Element, HtmlCanvasElement};

const WIDTH: f64 = 1080.0;

/// Calls back with a PNG. Text in the element must not wrap.
pub fn take(id: &str, done: impl FnOnce(Blob) + 'static) -> Result<(), JsValue> {
    let element = by_id(id);
    let frame = element.get_bounding_client_rect();
    let scale = WIDTH / frame.width();
    let canvas: HtmlCanvasElement = document().create_element("canvas")?.unchecked_into();
    canvas.set_width(WIDTH as u32);
    canvas.set_height((frame.height() * scale) as u32);
    let context: CanvasRenderingContext2d = canvas.get_context("2d")?.ok_or("no canvas")?.unchecked_into();
    context.scale(scale, scale)?;
    context.translate(-frame.x(), -frame.y())?;
    context.set_text_align("center");
    context.set_text_baseline("middle");
    // Some apps show transparent corners as black.
    context.set_fill_style_str(&style(&element, "background-color"));
    context.fill_rect(frame.x(), frame.y(), frame.width(), frame.height());
    paint(&element, &context)?;
    canvas.to_blob(&once(|blob| done(blob.unchecked_into())))
}

fn style(element: &Element, property: &str) -> String {
    let styles = window().get_computed_style(element).ok().flatten();
    styles.and_then(|styles| styles.get_property_value(property).ok()).unwrap_or_default()
}

fn paint(element: &Element, context: &CanvasRenderingContext2d) -> Result<(), JsValue> {
    let frame = element.get_bounding_client_rect();
    let (x, y, width, height) = (frame.x(), frame.y(), frame.width(), frame.height());
    context.set_fill_style_str(&style(element, "background-color"));
    context.begin_path();
    context.round_rect_with_f64(x, y, width, height, js_sys::parse_float(&style(element, "border-top-left-radius")))?;
    context.fill();

    let mut child = element.first_element_child();
    if child.is_none() {
        context.set_font(&["font-weight", "font-size", "font-family"].map(|part| style(element, part)).join(" "));
        context.set_fill_style_str(&style(element, "color"));
        let text = element.text_content().unwrap_or_default();
        context.fill_text_with_max_width(&text, x + width / 2.0, y + height / 2.0, width)?;
    }
    while let Some(next) = child {
        paint(&next, context)?;
        child = next.next_element_sibling();
    }
    Ok(())
}
