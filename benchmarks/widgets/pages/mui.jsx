import * as M from "@mui/material";
import { DataGrid } from "@mui/x-data-grid";
import { DatePicker, DateTimePicker, LocalizationProvider, MobileDatePicker, TimePicker } from "@mui/x-date-pickers";
import { AdapterDayjs } from "@mui/x-date-pickers/AdapterDayjs";
import { RichTreeView } from "@mui/x-tree-view";
import dayjs from "dayjs";
import { COUNTRIES, FRUITS, find, ITEMS, PLACES, ROWS, SIZES } from "./page.js";
import { showReact, useCountrySearch } from "./react.jsx";

const HIDDEN = { clipPath: "inset(50%)", height: 1, width: 1, overflow: "hidden", position: "absolute" };
const COLUMNS = [{ field: "name" }, { field: "city", editable: true }, { field: "stock" }];
const input = (label) => (props) => <M.TextField {...props} label={label} />;
const picker =
  (Picker, label, format) =>
  ({ value, set }) => (
    <Picker
      label={label}
      defaultValue={value && dayjs(format === "HH:mm" ? `2030-01-01T${value}` : value)}
      onChange={(day) => set(day?.format(format))}
    />
  );
const select =
  (label, options, multiple) =>
  ({ value, set }) => (
    <M.FormControl fullWidth>
      <M.InputLabel id="label">{label}</M.InputLabel>
      <M.Select {...{ label, multiple }} labelId="label" value={value ?? ""} onChange={(e) => set(e.target.value)}>
        {options.map((each) => (
          <M.MenuItem key={each.value} value={each.value}>
            {each.label}
          </M.MenuItem>
        ))}
      </M.Select>
    </M.FormControl>
  );

function Remote({ set }) {
  const [options, search] = useCountrySearch();
  return (
    <M.Autocomplete
      {...{ options, filterOptions: (all) => all, renderInput: input("Country") }}
      onInputChange={(_, text) => search(text)}
      onChange={(_, each) => set(each?.value)}
    />
  );
}

showReact(
  {
    select: select("Fruit", FRUITS),
    long: select("Item", ITEMS),
    multiple: select("Fruit", FRUITS, true),
    search: ({ value, set }) => (
      <M.Autocomplete
        {...{ options: COUNTRIES, value: find(COUNTRIES, value), renderInput: input("Country") }}
        onChange={(_, each) => set(each?.value)}
      />
    ),
    remote: Remote,
    "multiple/search": ({ value, set }) => (
      <M.Autocomplete
        {...{ multiple: true, options: FRUITS, renderInput: input("Fruit") }}
        value={value.map((each) => find(FRUITS, each))}
        onChange={(_, all) => set(all.map((each) => each.value))}
      />
    ),
    tags: ({ value, set }) => (
      <M.Autocomplete
        multiple
        freeSolo
        options={[]}
        value={value}
        renderInput={input("Tags")}
        onChange={(_, all) => set(all)}
      />
    ),
    suggest: ({ set }) => (
      <M.Autocomplete freeSolo options={FRUITS} renderInput={input("Fruit")} onInputChange={(_, text) => set(text)} />
    ),
    date: picker(DatePicker, "Date", "YYYY-MM-DD"),
    "date/mobile": picker(MobileDatePicker, "Date", "YYYY-MM-DD"),
    time: picker(TimePicker, "Time", "HH:mm"),
    datetime: picker(DateTimePicker, "Start", "YYYY-MM-DDTHH:mm"),
    slider: ({ value, set }) => (
      <M.Slider aria-label="Volume" defaultValue={value} onChangeCommitted={(_, to) => set(to)} />
    ),
    rating: ({ value, set }) => (
      <>
        <M.Typography component="legend">Stars</M.Typography>
        <M.Rating value={value} onChange={(_, to) => set(to)} />
      </>
    ),
    number: ({ value, set }) => (
      <M.TextField type="number" label="Amount" value={value} onChange={(e) => set(Number(e.target.value))} />
    ),
    switch: ({ value, set }) => (
      <M.FormControlLabel label="Alerts" control={<M.Switch checked={value} onChange={(_, to) => set(to)} />} />
    ),
    radio: ({ value, set }) => (
      <M.FormControl>
        <M.FormLabel id="label">Size</M.FormLabel>
        <M.RadioGroup aria-labelledby="label" value={value} onChange={(_, to) => set(to)}>
          {SIZES.map((each) => (
            <M.FormControlLabel key={each.value} {...each} control={<M.Radio />} />
          ))}
        </M.RadioGroup>
      </M.FormControl>
    ),
    "radio/buttons": ({ value, set }) => (
      <M.ToggleButtonGroup exclusive aria-label="Size" value={value} onChange={(_, to) => set(to)}>
        {SIZES.map((each) => (
          <M.ToggleButton key={each.value} value={each.value}>
            {each.label}
          </M.ToggleButton>
        ))}
      </M.ToggleButtonGroup>
    ),
    upload: ({ set }) => (
      <M.Button component="label" variant="contained" tabIndex={-1}>
        Upload
        <input type="file" style={HIDDEN} onChange={(e) => set(e.target.files[0].name)} />
      </M.Button>
    ),
    tree: ({ set }) => (
      <RichTreeView items={PLACES} getItemId={(each) => each.value} onSelectedItemsChange={(_, id) => set(id)} />
    ),
    cell: ({ set }) => (
      <div style={{ height: 400 }}>
        <DataGrid rows={ROWS} columns={COLUMNS} processRowUpdate={(row) => set([row.name, row.city]) ?? row} />
      </div>
    ),
  },
  ({ children }) => <LocalizationProvider dateAdapter={AdapterDayjs}>{children}</LocalizationProvider>,
);
