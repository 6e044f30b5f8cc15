//! Markup as a tree of values. Text is only ever a text node or an attribute's value, so nothing needs escaping, and
//! a control holds what it does, so none can be mistyped.

use crate::base::route::Route;
use pocket2048::Direction;
use std::any::Any;
use std::marker::PhantomData;

pub enum Node {
    Element(Box<Element>),
    Text(String),
}

pub struct Element {
    pub tag: &'static str,
    /// Empty for none. The browser names a control by it, and an element that has one lasts from drawing to drawing.
    pub id: String,
    /// `value` sets a field's live value.
    pub attributes: Vec<(&'static str, String)>,
    pub children: Vec<Node>,
    control: Option<Control>,
}

/// A message of some mode or panel. [`Html`] knows its type until the part hands its view over.
pub(crate) type Parcel = Box<dyn Any>;

pub(crate) enum Control {
    Send(Parcel),
    /// It makes its message from the field's value.
    Edit(Box<dyn FnOnce(String) -> Parcel>),
    Go(Route),
    Steer(Direction),
}

impl Element {
    pub fn is_control(&self) -> bool {
        self.control.is_some()
    }

    pub fn attribute(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(known, _)| *known == name).map(|(_, value)| value.as_str())
    }

    /// What the control with this id does, unless it is disabled.
    pub(crate) fn into_control(self, id: &str) -> Option<Control> {
        if self.id == id {
            let is_disabled = self.attribute("aria-disabled").is_some();
            return self.control.filter(|_| !is_disabled);
        }
        self.children.into_iter().find_map(|child| match child {
            Node::Element(element) => element.into_control(id),
            Node::Text(_) => None,
        })
    }
}

/// An element whose controls send messages of type `M`.
pub(crate) struct Html<M>(Box<Element>, PhantomData<M>);

/// An element with a class, or with none if it is empty.
pub(crate) fn el<M>(tag: &'static str, class: &str) -> Html<M> {
    let element = Element { tag, id: String::new(), attributes: Vec::new(), children: Vec::new(), control: None };
    Html(Box::new(element), PhantomData).class(class)
}

fn control<M>(tag: &'static str, id: &str, control: Control) -> Html<M> {
    let mut html = el(tag, "").id(id);
    html.0.control = Some(control);
    html
}

pub(crate) fn button<M: 'static>(id: &str, message: M) -> Html<M> {
    control("button", id, Control::Send(Box::new(message))).attr("type", "button")
}

/// A button that leads out of its mode or panel.
pub(crate) fn link<M>(id: &str, route: Route) -> Html<M> {
    control("button", id, Control::Go(route)).attr("type", "button")
}

/// A button that does what the arrow key does. Its id is the direction's name.
pub(crate) fn steering_button<M>(direction: Direction) -> Html<M> {
    control("button", direction.name(), Control::Steer(direction)).attr("type", "button")
}

/// An `input` or a `textarea` that reports every change.
pub(crate) fn field<M: 'static>(tag: &'static str, id: &str, value: &str, edited: fn(String) -> M) -> Html<M> {
    control(tag, id, Control::Edit(Box::new(move |value| Box::new(edited(value))))).attr("value", value)
}

/// It sends its message on Enter, and from a plain `button` inside it.
pub(crate) fn form<M: 'static>(id: &str, message: M) -> Html<M> {
    control("form", id, Control::Send(Box::new(message)))
}

impl<M> Html<M> {
    pub fn id(mut self, id: &str) -> Html<M> {
        self.0.id = id.into();
        self
    }

    pub fn attr(mut self, name: &'static str, value: &str) -> Html<M> {
        self.0.attributes.push((name, value.into()));
        self
    }

    /// An element takes one, which may hold several names.
    pub fn class(self, class: &str) -> Html<M> {
        if class.is_empty() { self } else { self.attr("class", class) }
    }

    /// The name that a screen reader gives it.
    pub fn label(self, label: &str) -> Html<M> {
        self.attr("aria-label", label)
    }

    pub fn flag(self, name: &'static str, is_true: bool) -> Html<M> {
        self.attr(name, if is_true { "true" } else { "false" })
    }

    /// A disabled control keeps the focus, and does nothing.
    pub fn enabled(self, is_enabled: bool) -> Html<M> {
        if is_enabled { self } else { self.flag("aria-disabled", true) }
    }

    pub fn text(mut self, text: &str) -> Html<M> {
        self.0.children.push(Node::Text(text.into()));
        self
    }

    pub fn child(mut self, child: Html<M>) -> Html<M> {
        self.0.children.push(Node::Element(child.0));
        self
    }

    /// Also takes an `Option`, for a child that is not always there.
    pub fn children(self, children: impl IntoIterator<Item = Html<M>>) -> Html<M> {
        children.into_iter().fold(self, Html::child)
    }

    /// For the frame, which holds the views of parts with different messages side by side.
    pub fn retyped<N>(self) -> Html<N> {
        Html(self.0, PhantomData)
    }

    pub fn into_element(self) -> Element {
        *self.0
    }
}
