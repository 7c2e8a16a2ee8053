// Controls whose pickers the browser draws outside the page, where no input of ours can reach.

/** A drop-down that we show as open. Its real list stays shut, since that would swallow input. */
let opened = null;

const openDropDown = () => (opened === focusedElement() ? opened : null);

function setOpen(id, isOpen) {
  focus(id);
  opened = isOpen ? elementOf(id) : null;
}

function announce(element) {
  noteInput();
  element.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
  element.dispatchEvent(new Event("change", { bubbles: true }));
}

/** Selects just these options of one list. */
function choose(id, optionIds) {
  const options = optionIds.map(elementOf);
  const select = elementOf(id).closest("select");
  select.focus({ preventScroll: true });
  opened = null;
  for (const option of select.options) if (select.multiple || options.includes(option)) option.selected = options.includes(option);
  announce(select);
}

/** The value as the input would hold it. It is tried on a copy, since a wrong one empties the input. */
function normalValue(id, value) {
  const input = elementOf(id);
  const trial = input.cloneNode();
  trial.value = value;
  if (input.type === "range") return value;
  if (value && (!trial.value || (input.type === "color" && trial.value !== value.toLowerCase()))) {
    throw new Refusal("INVALID_ARGUMENT", `takes a value written like ${FORMATS[input.type]}`);
  }
  if (trial.validity.rangeUnderflow || trial.validity.rangeOverflow) {
    throw new Refusal("INVALID_ARGUMENT", `takes a value from ${input.min || "any"} to ${input.max || "any"}`);
  }
  return trial.value;
}

function setWhole(id, value) {
  focus(id);
  elementOf(id).value = value;
  announce(elementOf(id));
}

function press(id) {
  noteInput();
  elementOf(id).dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true, composed: true }));
}

/** The lines that Enter in a field presses: its form's first submit button, or its list's current option. */
function pressedByEnter(id) {
  const field = elementOf(id);
  const buttons = field.localName === "input" && field.form ? field.getRootNode().querySelectorAll("button, input") : [];
  const submitter = [...buttons].find((each) => each.form === field.form && ["submit", "image"].includes(each.type));
  return [submitter, field.ariaActiveDescendantElement].map((each) => each && numbers.get(each)?.[0]).filter(Boolean);
}

function factsOf(id) {
  const element = elementOf(id);
  return {
    limits: limitsOf(element),
    multiple: element.multiple === true,
    pops_up: ![null, "false"].includes(aria(element, "haspopup")),
    value: valueOf(element, roleOf(element)),
  };
}
