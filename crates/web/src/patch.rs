//! Keeps a part of the document equal to a tree of the app's, touching only what differs from the last one.

use crate::dom::{by_id, document};
use pocket2048_app::{Element, Node};
use wasm_bindgen::JsCast;
use web_sys::HtmlInputElement;

const SVG: &str = "http://www.w3.org/2000/svg";

/// An element of the document, with what it was last told to be. Children that the tree does not name are left alone.
pub struct Mounted {
    dom: web_sys::Element,
    tag: &'static str,
    id: String,
    attributes: Vec<(&'static str, String)>,
    children: Vec<Child>,
}

enum Child {
    Element(Mounted),
    Text(web_sys::Text, String),
}

impl Mounted {
    /// An empty element of index.html.
    pub fn adopt(id: &str) -> Mounted {
        Mounted { dom: by_id(id).into(), tag: "", id: id.into(), attributes: Vec::new(), children: Vec::new() }
    }

    pub fn create(element: Element) -> Mounted {
        let dom = match element.tag {
            "svg" | "path" => document().create_element_ns(Some(SVG), element.tag),
            tag => document().create_element(tag),
        };
        let dom = dom.expect("the app's tags are valid");
        if !element.id.is_empty() {
            dom.set_id(&element.id);
        }
        let mut mounted =
            Mounted { dom, tag: element.tag, id: element.id.clone(), attributes: Vec::new(), children: Vec::new() };
        mounted.update(element);
        mounted
    }

    pub fn dom(&self) -> &web_sys::Element {
        &self.dom
    }

    pub fn update(&mut self, element: Element) {
        self.set_attributes(element.attributes);
        self.set_children(element.children);
    }

    pub fn set_attributes(&mut self, attributes: Vec<(&'static str, String)>) {
        let is_field = matches!(self.tag, "input" | "textarea");
        if self.attributes != attributes {
            for (name, _) in self.attributes.iter().filter(|old| attributes.iter().all(|new| new.0 != old.0)) {
                let _ = self.dom.remove_attribute(name);
            }
            let changed = attributes.iter().filter(|new| !self.attributes.contains(new));
            for (name, value) in changed.filter(|(name, _)| !is_field || *name != "value") {
                let _ = self.dom.set_attribute(name, value);
            }
            self.attributes = attributes;
        }
        // The player changes a field's value too, so it is compared with the live one.
        if is_field && let Some((_, value)) = self.attributes.iter().find(|(name, _)| *name == "value") {
            let field: &HtmlInputElement = self.dom.unchecked_ref();
            if field.value() != *value {
                field.set_value(value);
            }
        }
    }

    /// A child keeps its node if one with its tag and id is there. Nodes that stay in order are not moved, since moving
    /// one would cost it the focus.
    pub fn set_children(&mut self, nodes: Vec<Node>) {
        let mut old: Vec<Option<Child>> = self.children.drain(..).map(Some).collect();
        let (mut misplaced, mut last_kept) = (Vec::new(), 0);
        for (place, node) in nodes.into_iter().enumerate() {
            let found = old.iter().position(|child| child.as_ref().is_some_and(|child| child.can_show(&node)));
            match found.filter(|&found| found >= last_kept) {
                Some(found) => last_kept = found,
                None => misplaced.push(place),
            }
            self.children.push(Child::showing(node, found.and_then(|found| old[found].take())));
        }
        for gone in old.into_iter().flatten() {
            let _ = self.dom.remove_child(gone.dom());
        }
        for place in misplaced.into_iter().rev() {
            let _ = self.dom.insert_before(self.children[place].dom(), self.children.get(place + 1).map(Child::dom));
        }
    }
}

impl Child {
    fn can_show(&self, node: &Node) -> bool {
        match (self, node) {
            (Child::Element(old), Node::Element(new)) => old.tag == new.tag && old.id == new.id,
            (Child::Text(..), Node::Text(_)) => true,
            _ => false,
        }
    }

    fn showing(node: Node, old: Option<Child>) -> Child {
        match (node, old) {
            (Node::Element(element), Some(Child::Element(mut mounted))) => {
                mounted.update(*element);
                Child::Element(mounted)
            }
            (Node::Text(text), Some(Child::Text(dom, shown))) => {
                if text != shown {
                    dom.set_node_value(Some(&text));
                }
                Child::Text(dom, text)
            }
            (Node::Element(element), _) => Child::Element(Mounted::create(*element)),
            (Node::Text(text), _) => Child::Text(document().create_text_node(&text), text),
        }
    }

    fn dom(&self) -> &web_sys::Node {
        match self {
            Child::Element(mounted) => &mounted.dom,
            Child::Text(dom, _) => dom,
        }
    }
}
