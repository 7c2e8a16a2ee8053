// Each kind of control in its several markups. It gives its `root`, the `control` itself, and `show(value)`.

import { element, onActivate } from "./dom.js";

function named({ id, label, naming }, control) {
  const canHaveLabel = "labels" in control;
  if (naming === "aria-label") {
    control.setAttribute("aria-label", label);
    return element("div", {}, control);
  }
  if (naming === "wrapped" && canHaveLabel) return element("label", {}, `${label} `, control);
  if (naming === "for" && canHaveLabel) {
    control.id = id;
    return element("div", {}, element("label", { for: id }, `${label}: `), control);
  }
  control.setAttribute("aria-labelledby", `${id}-label`);
  return element("div", {}, element("span", { id: `${id}-label` }, label), " ", control);
}

function custom(role, attributes, ...children) {
  return element("div", { role, tabindex: 0, class: "custom", ...attributes }, ...children);
}

function text(widget, form) {
  const control = {
    input: () => element("input"),
    search: () => element("input", { type: "search" }),
    textarea: () => element("textarea"),
    editable: () => custom("textbox", { contenteditable: "true", style: "white-space: pre-wrap" }),
  }[widget.markup]();
  const property = widget.markup === "editable" ? "textContent" : "value";
  control.addEventListener("input", () => form.edited(widget.id, control[property]));
  control.addEventListener("blur", () => form.left(widget.id, control));
  control.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && control.tagName === "INPUT") form.entered(widget.id);
  });
  const caretToEnd = () => {
    if (property === "value") control.setSelectionRange(control.value.length, control.value.length);
    else getSelection().collapse(control, control.childNodes.length);
  };
  const show = (value) => {
    if (control[property] === value) return;
    control[property] = value;
    if (document.activeElement === control) caretToEnd();
  };
  return { root: named(widget, control), control, show, caretToEnd };
}

function checkbox(widget, form) {
  if (widget.markup === "native") {
    const control = element("input", { type: "checkbox" });
    control.addEventListener("change", () => form.edited(widget.id, control.checked));
    return { root: named(widget, control), control, show: (checked) => Object.assign(control, { checked }) };
  }
  const control = custom(widget.markup === "switch" ? "switch" : "checkbox", {}, widget.label);
  onActivate(control, () => form.edited(widget.id, control.ariaChecked !== "true"));
  return { root: element("div", {}, control), control, show: (value) => control.setAttribute("aria-checked", value) };
}

function radio(widget, form) {
  const isNative = widget.markup === "native";
  const control = isNative
    ? element("fieldset", {}, element("legend", {}, widget.label))
    : element("div", { role: "radiogroup", "aria-label": widget.label });
  const buttons = widget.options.map((option) => {
    const button = isNative ? element("input", { type: "radio", name: widget.id }) : custom("radio", {}, option);
    if (isNative) button.addEventListener("change", () => form.edited(widget.id, option));
    else onActivate(button, () => form.edited(widget.id, option));
    control.append(isNative ? element("label", {}, button, option) : button);
    return button;
  });
  const show = (value) => {
    for (const [index, button] of buttons.entries()) {
      button[isNative ? "checked" : "ariaChecked"] = widget.options[index] === value;
    }
  };
  return { root: control, control, show };
}

function select(widget, form) {
  if (widget.markup === "native") {
    const control = element("select", {}, ...widget.options.map((option) => element("option", {}, option)));
    control.addEventListener("change", () => form.edited(widget.id, control.value));
    return { root: named(widget, control), control, show: (value) => Object.assign(control, { value }) };
  }
  const { highlight } = widget.behaviours;
  const options = widget.options.map((option) => {
    const item = element("div", { role: "option" }, option);
    if (option === highlight?.option) item.className = highlight.class;
    return item;
  });
  const list = custom("listbox", { id: `${widget.id}-list` }, ...options);
  const isCombo = widget.markup === "combobox";
  const control = isCombo ? custom("combobox", { "aria-haspopup": "listbox", "aria-controls": list.id }) : list;
  const expand = (expanded) => {
    control.ariaExpanded = expanded;
    list.style.display = expanded ? "block" : "none";
  };
  for (const option of options) {
    option.addEventListener("click", () => {
      if (isCombo) expand(false);
      form.edited(widget.id, option.textContent);
    });
  }
  const root = element("div", {}, named(widget, control));
  if (isCombo) {
    root.append(list);
    expand(false);
    onActivate(control, () => {
      form.flickered(widget.id);
      expand(control.ariaExpanded !== "true");
    });
    root.addEventListener("keydown", (event) => event.key === "Escape" && expand(false));
  }
  const show = (value) => {
    if (isCombo) control.textContent = value ?? "Choose";
    // Until there is a choice, no option says whether it is selected.
    for (const option of options) option.ariaSelected = value === null ? null : option.textContent === value;
  };
  return { root, control, show };
}

function slider(widget, form) {
  const control = element("input", { type: "range", min: 0, max: 100 });
  control.addEventListener("input", () => form.edited(widget.id, control.valueAsNumber));
  return { root: named(widget, control), control, show: (value) => Object.assign(control, { value }) };
}

function button(widget, form) {
  const press = () => form.pressed(widget.id);
  const control = {
    native: () => element("button", { type: "button" }, widget.label),
    input: () => element("input", { type: "button", value: widget.label }),
    aria: () => custom("button", {}, widget.label),
  }[widget.markup]();
  if (widget.markup === "aria") onActivate(control, press);
  else control.addEventListener("click", press);
  return { root: element("div", {}, control), control, show() {} };
}

export const controls = { text, checkbox, radio, select, slider, button };
