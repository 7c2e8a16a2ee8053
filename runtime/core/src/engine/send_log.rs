//! What an action has sent. Nothing is ever taken out of it.

use crate::wire::Route;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// On the way to the action, as scrolling to its target or opening a menu is.
    Step,
    Action,
}

#[derive(Default)]
pub struct SendLog(Vec<(Purpose, Route)>);

impl SendLog {
    pub fn append(&mut self, purpose: Purpose, route: Route) {
        self.0.push((purpose, route));
    }

    /// For an action that consists of its steps, as taking the focus does.
    pub fn count_steps_as_action(&mut self) {
        let taken = |route: &Route| self.0.contains(&(Purpose::Step, *route));
        if let Some(route) = [Route::Input, Route::Script, Route::Accessibility].into_iter().find(taken) {
            self.append(Purpose::Action, route);
        }
    }

    /// `None` while the action itself has not been sent.
    pub fn route(&self) -> Option<Route> {
        let mut routes = self.0.iter().filter(|(purpose, _)| *purpose == Purpose::Action).map(|own| own.1);
        routes.clone().find(|route| *route == Route::Paste).or(routes.next())
    }

    pub fn has_sent(&self) -> bool {
        self.route().is_some()
    }
}
