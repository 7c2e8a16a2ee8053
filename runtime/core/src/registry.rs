//! Numbers for windows and elements. A number is never given out twice.

use std::collections::{BTreeMap, HashMap, HashSet};

use crate::tree::snapshot::{Snapshot, cut, digest};
use crate::wire::{Element, Scope};
use crate::{Code, Key, Rect, Result, Role, State, States, Window};

/// For each window. Beyond it, the oldest of the elements that are not there any more are forgotten.
const MOST_ENTRIES: usize = 40_000;

/// What must stay the same for a new element to count as an old one drawn anew.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Likeness {
    role: Role,
    name: String,
    surroundings: u64,
    bounds: Option<Rect>,
}

struct Entry {
    id: u64,
    reference: Option<String>,
    likeness: Likeness,
}

/// An element that may be another one drawn anew, if that other one has been destroyed.
pub struct Redraw {
    pub old: Key,
    pub new: Key,
}

struct KnownWindow {
    identity: (Key, u32, u32),
    /// The number of its owner.
    owner: Option<u64>,
    entries: HashMap<Key, Entry>,
}

/// Where an element's ref points.
pub struct Referent {
    pub window: Key,
    pub id: u64,
    pub role: Role,
    pub name: String,
}

#[derive(Default)]
pub struct Registry {
    windows: HashMap<u64, KnownWindow>,
    open: HashMap<Key, u64>,
    last_window: u64,
    last_element: u64,
    last_id: u64,
    earlier_window: u64,
    earlier_element: u64,
    generation: u64,
}

impl Registry {
    pub fn continue_after(&mut self, last_window: u64, last_element: u64) {
        self.last_window = self.last_window.max(last_window);
        self.last_element = self.last_element.max(last_element);
        (self.earlier_window, self.earlier_element) = (last_window, last_element);
    }

    /// Forgets every element once the platform's keys have started afresh.
    pub fn note_generation(&mut self, generation: u64) {
        if std::mem::replace(&mut self.generation, generation) != generation {
            self.windows.values_mut().for_each(|known| known.entries = HashMap::new());
        }
    }

    /// Refuses a ref that this runtime never gave out, of which nobody can say whether its element is gone.
    pub fn check_current(&self, reference: &str) -> Result<()> {
        let (kind, number) = reference.split_once('_').unwrap_or_default();
        let last = if kind == "ui" { self.earlier_element } else { self.earlier_window };
        match number.parse() {
            Ok(number) if (1..=last).contains(&number) => {
                Err(Code::StaleElement
                    .because(format!("{reference} is from before the runtime was restarted")))
            }
            Ok(number) if kind == "window" && !self.windows.contains_key(&number) => {
                Err(Code::WindowNotFound.because(format!("there has been no {reference}")))
            }
            _ => Ok(()),
        }
    }

    /// Numbers new windows and forgets the elements of closed ones. Systems reuse the key of a closed
    /// window, so from here on it stands for a new one.
    pub fn note_windows(&mut self, windows: &[Window]) {
        self.open.retain(|_, number| {
            let Some(known) = self.windows.get_mut(number) else { return false };
            let is_open = windows.iter().any(|window| window.identity() == known.identity);
            if !is_open {
                known.entries = HashMap::new();
            }
            is_open
        });
        for window in windows {
            let number = *self.open.entry(window.key.clone()).or_insert_with(|| {
                self.last_window += 1;
                self.last_window
            });
            let fresh = || KnownWindow { identity: window.identity(), owner: None, entries: HashMap::new() };
            self.windows.entry(number).or_insert_with(fresh);
        }
        for window in windows {
            let owner = window.owner.as_ref().and_then(|owner| self.open.get(owner)).copied();
            self.windows.entry(self.open[&window.key]).and_modify(|known| known.owner = owner);
        }
    }

    pub fn scope(&self, window: &Window) -> Scope {
        let reference = |key: &Key| self.open.get(key).map(|number| format!("window_{number}"));
        let flags = [
            (window.modal, State::Modal),
            (window.active, State::Active),
            (window.minimized, State::Minimized),
            (window.maximized, State::Maximized),
        ];
        let mut attributes = BTreeMap::from([("app", window.app.clone())]);
        attributes.extend(window.owner.as_ref().and_then(reference).map(|owner| ("owner", owner)));
        attributes.extend(window.no_place.map(|_| ("position", "unknown".into())));
        Scope {
            reference: reference(&window.key).unwrap_or_default(),
            title: cut(&window.title),
            states: flags.into_iter().filter_map(|(on, state)| on.then_some(state)).collect::<States>(),
            attributes,
            bounds: window.bounds,
        }
    }

    /// The window with that number and true, or else the open window that owned it and false.
    pub fn window(&self, number: u64) -> Option<(Key, bool)> {
        let lineage = std::iter::successors(Some(number), |own| self.windows.get(own)?.owner);
        lineage.take(self.windows.len()).find_map(|own| {
            let key = &self.windows.get(&own)?.identity.0;
            (self.open.get(key) == Some(&own)).then(|| (key.clone(), own == number))
        })
    }

    pub fn referent(&self, reference: &str) -> Result<Referent> {
        self.check_current(reference)?;
        let mut entries =
            self.windows.values().flat_map(|known| known.entries.values().map(move |entry| (known, entry)));
        let (known, entry) = (entries.find(|(_, entry)| entry.reference.as_deref() == Some(reference)))
            .ok_or_else(|| Code::StaleElement.because(format!("{reference} is gone")))?;
        let Likeness { role, name, .. } = entry.likeness.clone();
        Ok(Referent { window: known.identity.0.clone(), id: entry.id, role, name })
    }

    fn entries(&mut self, window: &Window) -> Option<&mut HashMap<Key, Entry>> {
        Some(&mut self.windows.get_mut(self.open.get(&window.key)?)?.entries)
    }

    /// Pairs each new element with the one missing element like it, where there is just one of each.
    pub fn redraws(&mut self, snapshot: &Snapshot) -> Vec<Redraw> {
        let Some(entries) = self.entries(&snapshot.window) else { return vec![] };
        let present: HashSet<_> = snapshot.items.iter().map(|item| &item.key).collect();
        let mut alike: HashMap<Likeness, (Vec<&Key>, Vec<&Key>)> = HashMap::new();
        // One that was first read while it was still being laid out has had another likeness since.
        let is_new = |&at: &usize| {
            let entry = entries.get(&snapshot.items[at].key);
            entry.is_none_or(|entry| entry.reference.is_none() && entry.likeness != likeness(snapshot, at))
        };
        for at in snapshot.descendants(0).filter(is_new) {
            // With rows unread, a missing row may only be scrolled away.
            if snapshot.lineage(at).all(|outer| !snapshot.items[outer].has_unread()) {
                alike.entry(likeness(snapshot, at)).or_default().1.push(&snapshot.items[at].key);
            }
        }
        for (key, entry) in entries.iter().filter(|(key, _)| !present.contains(key)) {
            if let Some((missing, _)) = alike.get_mut(&entry.likeness) {
                missing.push(key);
            }
        }
        (alike.into_values())
            .filter_map(|(missing, new)| match (&missing[..], &new[..]) {
                ([old], [new]) => Some(Redraw { old: Key::clone(old), new: Key::clone(new) }),
                _ => None,
            })
            .collect()
    }

    /// Gives every item its id, and the ref that it already has.
    pub fn identify(&mut self, snapshot: &mut Snapshot, redraws: Vec<Redraw>) {
        let mut last_id = self.last_id;
        let mut unlisted = HashMap::new();
        let entries = self.entries(&snapshot.window).unwrap_or(&mut unlisted);
        for Redraw { old, new } in redraws {
            if let Some(entry) = entries.remove(&old) {
                entries.insert(new, entry);
            }
        }
        for at in 0..snapshot.items.len() {
            let likeness = likeness(snapshot, at);
            let item = &mut snapshot.items[at];
            let entry = entries.entry(item.key.clone()).or_insert_with(|| {
                last_id += 1;
                Entry { id: last_id, reference: None, likeness: likeness.clone() }
            });
            entry.likeness = likeness;
            (item.id, item.reference) = (entry.id, entry.reference.clone());
        }
        if entries.len() > MOST_ENTRIES {
            let present: HashSet<_> = snapshot.items.iter().map(|item| item.id).collect();
            entries.retain(|_, entry| {
                present.contains(&entry.id) || entry.id + MOST_ENTRIES as u64 / 2 > last_id
            });
        }
        snapshot.items[0].reference = Some(snapshot.scope.reference.clone());
        self.last_id = last_id;
    }

    /// An item as it is sent. It gets its ref now, so that what is never sent uses up no numbers.
    pub fn export(&mut self, snapshot: &Snapshot, at: usize, depth: usize) -> Element {
        let item = &snapshot.items[at];
        let plain = matches!(
            item.role,
            Role::Text | Role::Img | Role::Heading | Role::Progressbar | Role::Menubar | Role::Status
        ) || (item.role == Role::Row && item.sheet);
        let mut reference = item.reference.clone();
        let next = self.last_element + 1;
        if let Some(entry) = self.entries(&snapshot.window).and_then(|entries| entries.get_mut(&item.key))
            && reference.is_none()
            && (!plain || item.drawn)
        {
            let is_new = entry.reference.is_none();
            reference = Some(entry.reference.get_or_insert_with(|| format!("ui_{next}")).clone());
            self.last_element += u64::from(is_new);
        }
        let attributes = snapshot.attributes(at);
        Element {
            id: item.id,
            reference,
            role: item.role,
            name: cut(&item.name),
            value: item.value.as_deref().map(cut),
            states: item.states,
            digest: attributes.contains_key("length").then(|| digest([&item.value]) as u32),
            selection_start: item.selection_start,
            attributes,
            depth,
            row: snapshot.row(at).map(|row| cut(&row.name)),
            bounds: relative_bounds(snapshot, at),
            ambient: item.derived.ambient,
            actions: vec![],
            inside: vec![],
        }
    }
}

fn relative_bounds(snapshot: &Snapshot, at: usize) -> Option<Rect> {
    let (item, window) = (&snapshot.items[at], snapshot.window.bounds);
    item.bounds.filter(|_| !item.closed && !item.unplaced).map(|bounds| bounds.moved(-window.x, -window.y))
}

fn likeness(snapshot: &Snapshot, at: usize) -> Likeness {
    let item = &snapshot.items[at];
    let lineage = || snapshot.lineage(at).map(|at| &snapshot.items[at]);
    let outer = lineage().skip(1).filter(|outer| outer.parent.is_some());
    Likeness {
        role: item.role,
        name: item.name.clone(),
        surroundings: digest(outer.map(|outer| (outer.role, &outer.name))),
        // An entry moves when those before it come and go.
        bounds: relative_bounds(snapshot, at).filter(|_| !lineage().any(|item| item.role.is_entry())),
    }
}
