// One observer for the document and the shadow roots that have been read.

/** @type {((mutations: MutationRecord[]) => void)[]} */
const subscribers = [];

const observer = new MutationObserver((mutations) => {
  for (const subscriber of subscribers) subscriber(mutations);
});

const watched = new WeakSet();
/** @type {WeakRef<ParentNode>[]} */
let roots = [];

export function watchedRoots() {
  roots = roots.filter((root) => root.deref());
  return roots.flatMap((root) => root.deref() ?? []).filter((root) => root.isConnected);
}

/** @param {(mutations: MutationRecord[]) => void} subscriber */
export function onMutations(subscriber) {
  subscribers.push(subscriber);
}

/** @param {Node} root */
export function watch(root) {
  if (watched.has(root)) return;
  watched.add(root);
  roots.push(new WeakRef(/** @type {ParentNode} */ (root)));
  observer.observe(root, { subtree: true, childList: true, characterDataOldValue: true, attributeOldValue: true });
}
