import * as I from "@ionic/core/components";
import { defineCustomElement as alert } from "@ionic/core/components/ion-alert.js";
import { defineCustomElement as checkbox } from "@ionic/core/components/ion-checkbox.js";
import { defineCustomElement as datetime } from "@ionic/core/components/ion-datetime.js";
import { defineCustomElement as input } from "@ionic/core/components/ion-input.js";
import { defineCustomElement as otp } from "@ionic/core/components/ion-input-otp.js";
import { defineCustomElement as radio } from "@ionic/core/components/ion-radio.js";
import { defineCustomElement as radioGroup } from "@ionic/core/components/ion-radio-group.js";
import { defineCustomElement as range } from "@ionic/core/components/ion-range.js";
import { defineCustomElement as select } from "@ionic/core/components/ion-select.js";
import { defineCustomElement as option } from "@ionic/core/components/ion-select-option.js";
import { defineCustomElement as toggle } from "@ionic/core/components/ion-toggle.js";
import "@ionic/core/css/core.css";
import { FRUITS, report, SIZES, show } from "./page.js";

I.initialize();
for (const define of [alert, checkbox, datetime, input, otp, radio, radioGroup, range, select, option, toggle])
  define();

const field =
  (html, read = ({ value }) => value ?? null) =>
  (root, value) => {
    root.innerHTML = html;
    if (value) root.lastChild.value = value;
    root.addEventListener("ionChange", ({ detail }) => report(read(detail)));
    return new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)));
  };
const each = (options, tag) =>
  options.map(({ value, label }) => `<ion-${tag} value="${value}">${label}</ion-${tag}>`).join("");
const fruit = (more) => field(`<ion-select label="Fruit" ${more}>${each(FRUITS, "select-option")}</ion-select>`);

show({
  select: fruit(""),
  "select/popover": fruit('interface="popover"'),
  multiple: fruit("multiple"),
  date: field('<label>Date</label><ion-datetime presentation="date"></ion-datetime>', ({ value }) =>
    value.slice(0, 10),
  ),
  slider: field('<ion-range label="Volume"></ion-range>'),
  number: field('<ion-input label="Amount" type="number"></ion-input>', ({ value }) => Number(value)),
  switch: field("<ion-toggle>Alerts</ion-toggle>", ({ checked }) => checked),
  "switch/box": field("<ion-checkbox>Alerts</ion-checkbox>", ({ checked }) => checked),
  radio: field(`<ion-radio-group aria-label="Size">${each(SIZES, "radio")}</ion-radio-group>`),
  code: field('<label>Code</label><ion-input-otp length="6"></ion-input-otp>'),
});
