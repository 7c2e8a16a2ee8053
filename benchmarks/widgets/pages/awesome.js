import "@awesome.me/webawesome/dist/components/checkbox/checkbox.js";
import "@awesome.me/webawesome/dist/components/known-date/known-date.js";
import "@awesome.me/webawesome/dist/components/number-input/number-input.js";
import "@awesome.me/webawesome/dist/components/otp-input/otp-input.js";
import "@awesome.me/webawesome/dist/components/radio-group/radio-group.js";
import "@awesome.me/webawesome/dist/components/rating/rating.js";
import "@awesome.me/webawesome/dist/components/select/select.js";
import "@awesome.me/webawesome/dist/components/slider/slider.js";
import "@awesome.me/webawesome/dist/components/tag-input/tag-input.js";
import "@awesome.me/webawesome/dist/components/time-input/time-input.js";
import "@awesome.me/webawesome/dist/styles/webawesome.css";
import { FRUITS, ITEMS, report, SIZES, show } from "./page.js";

const field =
  (name, label, { options = [], option = "option", read = (value) => value } = {}) =>
  async (root, value) => {
    const widget = Object.assign(document.createElement(`wa-${name}`), { label });
    widget.innerHTML = options.map((own) => `<wa-${option} value="${own.value}">${own.label}</wa-${option}>`).join("");
    widget.multiple = Array.isArray(value);
    root.append(widget);
    await widget.updateComplete;
    if (value !== null) widget.value = value;
    await widget.updateComplete;
    widget.addEventListener("change", () => report(read(widget.value)));
  };

show({
  select: field("select", "Fruit", { options: FRUITS }),
  long: field("select", "Item", { options: ITEMS }),
  multiple: field("select", "Fruit", { options: FRUITS }),
  tags: field("tag-input", "Tags"),
  date: field("known-date", "Date"),
  time: field("time-input", "Time"),
  slider: field("slider", "Volume"),
  rating: field("rating", "Stars"),
  number: field("number-input", "Amount", { read: Number }),
  radio: field("radio-group", "Size", { options: SIZES, option: "radio" }),
  code: field("otp-input", "Code"),
});
