//! A node's label, hint and value.

use computer_core::{NODE_TEXT_LIMIT, Node, Result, Role, State};
use computer_portable::text::set_number;
use futures::future::try_join_all;

use super::facts::{Facts, Flag, Kind, relation};
use super::{Head, Reader};
use crate::bus::{ACCESSIBLE, ACTION, Object, SELECTION, TEXT, Toolkit, VALUE};
use crate::{document, text};

/// Qt passes a tooltip on with its HTML.
fn without_markup(text: &str) -> String {
    if !text.starts_with('<') || !text.contains("</") {
        return text.into();
    }
    text.split('<').filter_map(|part| Some(part.split_once('>')?.1)).collect()
}

impl Reader<'_> {
    pub(super) async fn add_content(&self, node: &mut Node, head: &Head) -> Result<()> {
        let (bus, object) = (self.bus, &head.object);
        match head.facts.kind {
            Kind::TOGGLE_BUTTON if self.toggles(object).await? => {
                (node.role, node.states) = (Role::Switch, head.facts.states(Role::Switch));
            }
            Kind::TABLE_CELL if node.name.is_empty() && self.toggles(object).await? => {
                node.states |= head.facts.states(Role::Checkbox);
            }
            _ => {}
        }
        if head.facts.kind == Kind::DOCUMENT_TEXT && self.toolkit == Toolkit::LibreOffice {
            node.lacks = Some("the document's headers, footers, notes, frames and formatting cannot be read");
        }
        let role = node.role;
        let is_gtk4_menu = self.toolkit == Toolkit::Gtk4 && role.is_menu_item();
        if role.is_field()
            || (self.toolkit == Toolkit::Gecko && role.is_checkable())
            || is_gtk4_menu
            || (node.name.is_empty() && (role.is_collection() || role == Role::Button))
        {
            let mut relations = bus.relations(object).await?;
            node.labelled_by = relations.remove(&relation::LABELLED_BY).map(|label| label.key());
            if is_gtk4_menu && relations.contains_key(&relation::CONTROLLER_FOR) {
                node.states |= State::Collapsed;
            }
        }
        if self.is_newer_gtk4(head) {
            self.mend_gtk4_name(node, head).await?;
        }
        let may_lend_its_hint =
            role == Role::Generic && self.toolkit != Toolkit::Qt && head.facts.kind == Kind::PANEL;
        if (node.name.is_empty() || role == Role::Combobox)
            && (role.is_control() || role == Role::Img || may_lend_its_hint)
        {
            node.hint = self.hint(head, role).await?;
        }
        match role {
            Role::Textbox if node.is(State::Password) => {}
            Role::Textbox if head.facts.kind == Kind::TERMINAL => self.add_screen(node, head).await?,
            Role::Textbox if self.is_document(head) => self.add_paragraphs(node, object).await?,
            Role::Textbox => self.add_text(node, object).await?,
            // In a browser it is itself the field.
            Role::Combobox if self.toolkit.is_browser() && head.facts.has(Flag::Editable) => {
                node.delegate = Some(object.key());
                self.add_text(node, object).await?;
            }
            Role::Combobox if self.toolkit == Toolkit::Gtk3 && !head.facts.has(Flag::Editable) => {
                node.value = self.choice_in(object).await?
            }
            Role::SpinButton => {
                self.add_number(node, object).await?;
                self.add_text(node, object).await?;
            }
            Role::Scrollbar if self.is_newer_gtk4(head) => self.add_gtk4_scroll_position(node, head).await?,
            Role::Slider | Role::Progressbar | Role::Scrollbar => self.add_number(node, object).await?,
            _ if self.toolkit == Toolkit::Gecko => self.add_gecko_content(node, head).await?,
            Role::Text | Role::Heading if node.name.is_empty() && self.toolkit != Toolkit::Qt => {
                // U+FFFC stands in for a child, such as a link, which gets a line of its own.
                node.name = text::whole(bus, object).await?.replace('\u{fffc}', "");
            }
            _ => {}
        }
        Ok(())
    }

    async fn choice_in(&self, list: &Object) -> Result<Option<String>> {
        match self.bus.link(list, SELECTION, "GetSelectedChild", &0).await? {
            Some(option) => self.bus.name(&option).await.map(Some),
            None => Ok(None),
        }
    }

    /// In GTK 3 only its action tells a switch from a toggle button, and a box to tick from an empty cell.
    async fn toggles(&self, object: &Object) -> Result<bool> {
        Ok(self.toolkit == Toolkit::Gtk3
            && self.bus.call::<String>(object, ACTION, "GetName", &0).await?.as_deref() == Some("toggle"))
    }

    async fn hint(&self, head: &Head, role: Role) -> Result<String> {
        let description = match &head.facts.description {
            // GTK 3 describes a slider by its value.
            _ if role == Role::Slider && self.toolkit != Toolkit::Qt => None,
            Some(description) => Some(description.clone()),
            None => self.bus.get(&head.object, ACCESSIBLE, "Description").await?,
        };
        Ok(
            match description
                .filter(|description| !description.is_empty() && !self.is_class_name(description, role))
            {
                None if role == Role::Textbox => {
                    self.bus.attribute(&head.object, "placeholder-text").await?.unwrap_or_default()
                }
                description => without_markup(&description.unwrap_or_default()),
            },
        )
    }

    async fn add_text(&self, node: &mut Node, object: &Object) -> Result<()> {
        let Some(length) = self.bus.get::<i32>(object, TEXT, "CharacterCount").await? else { return Ok(()) };
        let limit = NODE_TEXT_LIMIT as i32;
        node.full_length = (length > limit).then_some(length as usize);
        node.value = Some(if length > 0 {
            text::part(self.bus, object, 0, length.min(limit)).await?
        } else {
            String::new()
        });
        let is_ours = self.bus.peer(object.bus_name()).selected.lock().as_ref() == Some(object);
        if length > 0
            && node.role == Role::Textbox
            && (is_ours
                || node.is(State::Focused)
                || node.is(State::Multiline)
                || self.toolkit == Toolkit::Gtk4)
            && let Some((start, end)) = text::selection(self.bus, object).await?
        {
            node.selection = Some(text::part(self.bus, object, start, end.min(start + limit)).await?);
            node.selection_start = start;
        }
        Ok(())
    }

    async fn add_paragraphs(&self, node: &mut Node, object: &Object) -> Result<()> {
        let (bus, paragraphs) = (self.bus, document::visible_paragraphs(self.bus, object).await?);
        let read = |paragraph| async move {
            let (content, facts, selection) = tokio::try_join!(
                text::whole(bus, paragraph),
                Facts::read(bus, paragraph),
                text::selection(bus, paragraph)
            )?;
            let selected = match selection {
                Some((start, end)) => Some(text::part(bus, paragraph, start, end).await?),
                None => None,
            };
            Result::Ok((content, facts.has(Flag::Focused), selected))
        };
        let (parts, earlier, later) = tokio::try_join!(
            try_join_all(paragraphs.iter().map(read)),
            document::neighbour(bus, paragraphs.first(), relation::FLOWS_FROM),
            document::neighbour(bus, paragraphs.last(), relation::FLOWS_TO),
        )?;
        let selected: Vec<_> = parts.iter().filter_map(|(_, _, selected)| selected.as_deref()).collect();
        node.selection = (!selected.is_empty()).then(|| selected.join("\n"));
        node.value = Some(parts.iter().map(|(content, ..)| content.as_str()).collect::<Vec<_>>().join("\n"));
        node.excerpt = earlier.is_some() || later.is_some();
        if parts.iter().any(|(_, focused, _)| *focused) {
            node.states |= State::Focused;
        }
        Ok(())
    }

    pub(super) async fn add_number(&self, node: &mut Node, object: &Object) -> Result<()> {
        let number = |name| self.bus.get::<f64>(object, VALUE, name);
        let Some(current) = number("CurrentValue").await? else { return Ok(()) };
        let (least, most) = match node.role {
            Role::Scrollbar => (None, None),
            _ => tokio::try_join!(number("MinimumValue"), number("MaximumValue"))?,
        };
        set_number(node, current, least.zip(most));
        Ok(())
    }
}
