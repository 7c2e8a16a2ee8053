// What the server may call. The files of this folder are joined into one function, of which this is the end.

const calls = {
  ...{ snapshot: whileStill(snapshot), content: whileStill(content), factsOf, quiet, stirred },
  ...{ aim, reveal, isCutOff, isUnderItsOwnWidget, throughFrame, linesAt, scroll, guardPointer, dropGuard },
  ...{ focus, beginEdit, textOf, offerPaste, insertLines, selectText, selectedRange },
  ...{ setOpen, choose, normalValue, setWhole, press, pressedByEnter },
  origin: () => self.origin,
};

let preparedFor;

/** `document.open` drops all listeners, and replaces the root. */
function prepare() {
  if (preparedFor && preparedFor === document.documentElement) return;
  preparedFor = document.documentElement;
  listen();
  addEventListener("close", onClose, true);
  addEventListener("pointerdown", closeDropDown, true);
  addEventListener("keydown", closeDropDown, true);
}

const onClose = (event) => forgetDialog(event.target);
const closeDropDown = () => (opened = null);
const wellFormed = (_, value) => (typeof value === "string" ? value.toWellFormed() : value);

return {
  element: (id) => known.get(id)?.element.deref(),
  probe: () => lastProbe,
  async call(name, parameters) {
    prepare();
    try {
      return JSON.stringify({ value: await calls[name](...parameters) }, wellFormed);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return JSON.stringify({ refusal: { code: error.code, message: error.message, next: error.next } }, wellFormed);
    }
  },
};
