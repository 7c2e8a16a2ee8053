const $ = (id) => document.getElementById(id);
const events = [];
const buttons = {};
let presses = 0, ticks = 0, onTick, hasJournal;

function add(parent, tag, properties) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

function button(parent, name) {
  return (buttons[name] = add(parent, "button", { textContent: name, onclick: () => press(name) }));
}

/** The page stands still until it is answered. */
function requestNow(method, url, body) {
  const request = new XMLHttpRequest();
  request.open(method, url, false);
  request.send(body);
}

function press(name) {
  events.push(name);
  if (hasJournal) requestNow("POST", "/record", JSON.stringify(name));
  if (name === "Submit") calls.set_status(`Submitted ${++presses}`);
  if (name === "Later") setTimeout(calls.set_status, DATA.LATE_MS, "Arrived");
  if (name === "Ask") $("question").showModal();
  if (name.endsWith("Save")) $("question").close();
}

function select(element, among) {
  for (const each of among) each.ariaSelected = each === element;
}

function closeMenus() {
  for (const menu of document.querySelectorAll("[role=menu], #shade")) menu.hidden = true;
  for (const item of $("menubar").querySelectorAll("[aria-expanded]")) item.ariaExpanded = false;
}

function fillMenu(menu, entries) {
  for (const [name, inner] of Object.entries(entries)) {
    const item = add(menu, "div", { role: inner === false ? "menuitemcheckbox" : "menuitem", textContent: name });
    const submenu = inner && add(item, "div", { role: "menu", hidden: true });
    if (inner) fillMenu(submenu, inner);
    Object.assign(item, inner ? { ariaExpanded: false } : inner === false && { ariaChecked: false });
    item.onclick = (event) => {
      event.stopPropagation();
      if (inner) return void (submenu.hidden = $("shade").hidden = !(item.ariaExpanded = true));
      if (inner === false) item.ariaChecked = item.ariaChecked !== "true";
      events.push(name);
      closeMenus();
    };
  }
}

function showCities(isShown) {
  $("cities").hidden = !($("City").ariaExpanded = isShown);
}

function addProduce(parent, name, kinds = []) {
  const item = add(parent, "div", { role: "treeitem", tabIndex: -1, textContent: name });
  item.onclick = (event) => (event.stopPropagation(), select(item, $("tree").querySelectorAll("[role=treeitem]")));
  if (!kinds.length) return;
  const group = add(item, "div", { role: "group", hidden: true });
  item.ariaExpanded = false;
  item.onkeydown = ({ key }) => (group.hidden = !(item.ariaExpanded = key === "ArrowRight"));
  for (const kind of kinds) addProduce(group, kind);
}

function recordInput(pad) {
  const note = (event) => events.push(`${pad.textContent} ${event}`);
  const held = (event) => (event.ctrlKey ? "ctrl+" : "") + (event.shiftKey ? "shift+" : "");
  pad.onmouseenter = () => note("hover");
  pad.ondblclick = () => note("double");
  pad.onkeydown = (event) => event.key.length === 1 && note(`key ${held(event)}${event.key.toLowerCase()}`);
  pad.onmousedown = (event) => {
    note(`press ${held(event)}${["left", "middle", "right"][event.button]}`);
    const release = (event) => note(`release ${held(event)}${event.target === pad ? "inside" : "outside"}`);
    addEventListener("mouseup", release, { once: true });
  };
}

fillMenu($("menubar"), DATA.MENUS);
fillMenu($("context"), { Pin: null });
for (const panel of document.querySelectorAll("[role=tabpanel]")) {
  const tab = add($("tabs"), "button", { role: "tab", textContent: panel.id });
  tab.onclick = () => {
    select(tab, $("tabs").children);
    for (const each of document.querySelectorAll("[role=tabpanel]")) each.style.display = each === panel ? "" : "none";
  };
}
$("tabs").firstChild.click();
for (const name of DATA.COUNTRIES) add($("Country"), "option", { textContent: name });
for (const name of DATA.CITIES) {
  add($("cities"), "div", { role: "option", textContent: name, onclick: () => (($("City").value = name), showCities(false)) });
}
for (const name of ["Submit", "Idle", "Locked", "Preview", "Later", "Ask", "Choose file", "Resend"]) button($("buttons"), name);
for (const name of ["Save", "Don't Save"]) button($("question"), name);
for (const name of DATA.ITEMS) button($("pane"), name);
for (const [name, kinds] of Object.entries(DATA.PRODUCE)) addProduce($("tree"), name, kinds);
for (const person of DATA.PEOPLE) {
  const row = add($("rows"), "tr", { onclick: () => select(row, $("rows").children) });
  for (const text of person) add(row, "td", { textContent: text });
}
document.querySelectorAll(".pad").forEach(recordInput);
buttons.Locked.disabled = true;
buttons.Idle.oncontextmenu = () => ($("context").hidden = $("shade").hidden = false);
$("shade").onclick = closeMenus;
$("Name").onkeydown = ({ key }) => void (key === "Enter" && events.push("Name entered"));
$("City").oninput = () => showCities(true);
$("City").onkeydown = ({ key }) => void (key === "ArrowDown" && showCities(true));
$("City").onblur = () => $("cities").matches(":hover") || showCities(false);
addEventListener("keydown", ({ key }) => key === "Escape" && closeMenus());

const calls = {
  state() {
    const chosen = (id) => $(id).querySelector("[aria-selected=true]")?.firstChild.textContent ?? null;
    const valueOf = (field) => (field.matches("[type=range], [type=number]") ? field.valueAsNumber : field.value);
    const fields = [...$("Form").querySelectorAll("input[id], select, textarea")];
    return {
      ...Object.fromEntries(fields.map((field) => [field.id, valueOf(field)])),
      events,
      selection: $("Notes").value.slice($("Notes").selectionStart, $("Notes").selectionEnd),
      Subscribe: $("Subscribe").checked,
      Large: $("Large").checked,
      tab: chosen("tabs"),
      Produce: chosen("tree"),
      People: chosen("rows"),
      expanded: $("tree").firstChild.ariaExpanded === "true",
      scrolled: $("pane").scrollTop,
      status: $("progress").textContent,
      size: [innerWidth, innerHeight],
    };
  },
  fill: (name, text) => ($(name).value = text),
  set_status: (text) => ($("progress").textContent = text),
  relabel: (name, label) => (buttons[name].textContent = label),
  rename_person: (number, name) => ($("rows").children[number].firstChild.textContent = name),
  redraw: (name) => buttons[name].replaceWith(button(document.body, name)),
  remove: (name) => (buttons[name].hidden = true),
  restore: (name) => (buttons[name].hidden = false),
  cover(name) {
    const { offsetLeft, offsetTop, offsetWidth, offsetHeight } = buttons[name];
    const place = `left: ${offsetLeft}px; top: ${offsetTop}px; width: ${offsetWidth}px; height: ${offsetHeight}px`;
    button(document.body, "Banner").style = `position: absolute; ${place}`;
  },
  uncover: () => buttons.Banner.remove(),
  hold_presses: (url) => addEventListener("mousedown", () => requestNow("GET", url), { once: true }),
  keep_journal: () => (hasJournal = true),
  await_ticks(count) {
    const last = ticks + count;
    if (!ticks) setInterval(tick, DATA.TICK_MS);
    return new Promise((resolve) => (onTick = () => ticks === last && resolve()));
  },
};

function tick() {
  $("clock").textContent = `Clock ${++ticks}`;
  calls.relabel("Resend", `Resend in ${10_000 - ticks}s`);
  onTick();
}

new EventSource("calls").onmessage = async ({ data }) => {
  const [method, ...parameters] = JSON.parse(data);
  const answer = await calls[method](...parameters);
  fetch("answer", { method: "POST", body: JSON.stringify(answer ?? null) });
};
