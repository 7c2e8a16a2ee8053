//! Which pattern does all that a person's input would. Many change what a control shows without telling its
//! application, and that would be read back as a success.

use windows_sys::Win32::UI::Accessibility::*;

use super::facts::{Facts, Flag, Pattern};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Editing {
    /// The messages of Windows' own edit control, which count as typing. Its Value pattern does not.
    Messages,
    Value,
}

impl Facts {
    /// `None` where it takes a real click.
    pub fn press(&self) -> Option<Pattern> {
        let is_tab = self.control == UIA_TabItemControlTypeId;
        let has_command = [UIA_MenuItemControlTypeId, UIA_ButtonControlTypeId].contains(&self.control);
        let order: &[_] = match &*self.framework {
            // WPF's patterns skip a toggle's command, and leave the focus in a field that has yet to store
            // its text. WinForms' and a Qt tool button's hold up all reading while a dialog of theirs is open.
            "WPF" | "WinForm" if !is_tab => &[],
            "Qt" if self.class == "QToolButton" => &[],
            framework if framework == "Qt" || has_command => {
                &[Pattern::Invoke, Pattern::Toggle, Pattern::SelectionItem]
            }
            _ => &[Pattern::Toggle, Pattern::SelectionItem, Pattern::Invoke],
        };
        // A row's default action is a double click.
        let is_pressed =
            has_command || [UIA_CheckBoxControlTypeId, UIA_HyperlinkControlTypeId].contains(&self.control);
        let old = (is_pressed && !order.is_empty()).then_some(Pattern::DefaultAction);
        order.iter().copied().chain(old).find(|&pattern| self.offers(pattern))
    }

    /// `None` where it takes keys or a paste.
    pub fn editing(&self) -> Option<Editing> {
        let class = self.class.to_lowercase();
        match &*self.framework {
            _ if class == "edit" || class.starts_with("windowsforms10.edit.") => Some(Editing::Messages),
            // Blink sets the text without an input event, so the page's own code never gets it.
            _ if self.control == UIA_DocumentControlTypeId || self.is_web() => None,
            // These store a field's text as the focus leaves it.
            "WPF" | "XAML" if !self.has(Flag::Focused) => None,
            // Value may echo what nothing took, as Excel's does, so Text must be there to read it back.
            _ => (self.offers(Pattern::Value) && self.offers(Pattern::Text)).then_some(Editing::Value),
        }
    }

    /// Elsewhere a closed combo box would show the choice and keep it to itself.
    pub fn takes_a_choice(&self) -> bool {
        matches!(&*self.framework, "WPF" | "XAML")
    }

    /// Whether it has only the rows near those in view, and would scroll to make another.
    pub fn makes_rows_on_request(&self) -> bool {
        matches!(&*self.framework, "WPF" | "XAML" | "DirectUI")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(framework: &str, class: &str, control: UIA_CONTROLTYPE_ID) -> Facts {
        let patterns = Pattern::Invoke | Pattern::Toggle | Pattern::Value | Pattern::Text;
        Facts { framework: framework.into(), class: class.into(), control, patterns, ..Facts::default() }
    }

    #[test]
    fn a_press_runs_the_command_or_is_left_to_the_pointer() {
        assert_eq!(of("Win32", "", UIA_CheckBoxControlTypeId).press(), Some(Pattern::Toggle));
        assert_eq!(of("Win32", "", UIA_MenuItemControlTypeId).press(), Some(Pattern::Invoke));
        assert_eq!(of("Qt", "QCheckBox", UIA_CheckBoxControlTypeId).press(), Some(Pattern::Invoke));
        assert_eq!(of("WPF", "", UIA_CheckBoxControlTypeId).press(), None);
        assert_eq!(of("WinForm", "", UIA_ButtonControlTypeId).press(), None);
    }

    #[test]
    fn an_edit_goes_only_where_the_application_hears_of_it() {
        assert_eq!(of("Win32", "Edit", UIA_DocumentControlTypeId).editing(), Some(Editing::Messages));
        assert_eq!(of("Win32", "RichEditD2DPT", UIA_DocumentControlTypeId).editing(), None);
        assert_eq!(of("Chrome", "", UIA_EditControlTypeId).editing(), None);
        let field = of("Qt", "", UIA_EditControlTypeId);
        assert_eq!(field.editing(), Some(Editing::Value));
        assert_eq!(Facts { patterns: Pattern::Value.into(), ..field }.editing(), None);
        let bound = of("WPF", "TextBox", UIA_EditControlTypeId);
        assert_eq!(bound.editing(), None);
        assert_eq!(Facts { flags: Flag::Focused.into(), ..bound }.editing(), Some(Editing::Value));
    }
}
