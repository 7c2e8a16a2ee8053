import IMask from "imask";
import { labelled, report, show } from "./page.js";

const field =
  (label, options, read = (mask) => mask.unmaskedValue) =>
  () => {
    const mask = IMask(labelled(label, document.createElement("input")), options);
    mask.on("accept", () => report(read(mask)));
  };

show({
  phone: field("Phone", { mask: "(000) 000-0000" }),
  "phone/guided": field("Phone", { mask: "+1 (000) 000-0000", lazy: false }),
  number: field("Amount", { mask: Number, thousandsSeparator: ",", radix: "." }, (mask) => mask.typedValue),
});
