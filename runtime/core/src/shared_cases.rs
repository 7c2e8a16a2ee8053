//! The rules that pages have a copy of, held to the tables in `cases/`. The server's tests run the same ones.

use std::sync::LazyLock;
use std::time::Duration;

use serde_json::{Value, from_value, json};
use tokio::time::{Instant, sleep_until};

use crate::choosing::{Intent, best, difference, pressed_with};
use crate::matching::find;
use crate::registry::Registry;
use crate::tree::snapshot::Snapshot;
use crate::wire::Step;
use crate::{Activity, Event, Node, Window};

static TREES: LazyLock<Value> =
    LazyLock::new(|| serde_json::from_str(include_str!("cases/trees.json")).unwrap());

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn node_of(facts: &Value) -> Node {
    let text = |key| facts[key].as_str().unwrap_or_default();
    let mut node = Node::new(text("id"), text("role").parse().unwrap(), text("name"));
    node.value = facts["value"].as_str().map(Into::into);
    node.states = from_value(json!(list(&facts["states"]))).unwrap();
    (node.closed, node.popup) = (facts["closed"] == true, facts["popup"] == true);
    node.derived.ambient = facts["ambient"] == true;
    Node { children: list(&facts["children"]).iter().map(node_of).collect(), ..node }
}

fn tree() -> Snapshot {
    let root = node_of(&json!({"role": "window", "children": TREES["tree"]}));
    let mut tree = Snapshot::flat(Window::default(), Registry::default().scope(&Window::default()), root);
    (1..).zip(&mut tree.items).for_each(|(id, item)| item.id = id);
    tree
}

fn position(tree: &Snapshot, id: &Value) -> usize {
    tree.items.iter().position(|item| *id == *item.key).unwrap()
}

fn ids(tree: &Snapshot, found: impl IntoIterator<Item = usize>) -> Value {
    found.into_iter().map(|at| &*tree.items[at].key).collect()
}

#[test]
fn matching() {
    let tree = tree();
    for case in list(&TREES["matching"]) {
        let steps: Vec<Step> = from_value(case["steps"].clone()).unwrap();
        assert_eq!(ids(&tree, find(&steps, &tree, 0, case["closed_too"] == true)), case["found"], "{case}");
    }
}

#[test]
fn choosing() {
    let tree = tree();
    for case in list(&TREES["choosing"]) {
        let intent = match case["intent"].as_str().unwrap() {
            "press" => Intent::Press,
            "set_value" => Intent::SetValue,
            _ => Intent::Point,
        };
        let among = list(&case["among"]).iter().map(|id| position(&tree, id)).collect();
        assert_eq!(ids(&tree, best(&tree, among, intent)), case["best"], "{case}");
    }
}

#[test]
fn pressing() {
    let tree = tree();
    for case in list(&TREES["pressing"]) {
        assert_eq!(
            ids(&tree, pressed_with(&tree, position(&tree, &case["target"]))),
            case["reaches"],
            "{case}"
        );
    }
}

#[test]
fn staleness() {
    let tree = tree();
    for case in list(&TREES["staleness"]) {
        let shown = from_value(case["shown"].clone()).unwrap();
        assert_eq!(
            difference(&tree, position(&tree, &case["target"]), &shown).is_some(),
            case["stale"],
            "{case}"
        );
    }
}

#[tokio::test(start_paused = true)]
async fn noise() {
    for case in list(&serde_json::from_str(include_str!("cases/noise.json")).unwrap()) {
        let (activity, start) = (Activity::default(), Instant::now());
        let reach = |ms: &Value| sleep_until(start + Duration::from_millis(ms.as_u64().unwrap()));
        for change in list(&case["changes"]) {
            reach(change).await;
            activity.report(Event::Content { pid: 1, key: "element".into() });
        }
        reach(&case["at"]).await;
        assert_eq!(activity.is_ambient(&"element".into()), case["ambient"], "{case}");
    }
}
