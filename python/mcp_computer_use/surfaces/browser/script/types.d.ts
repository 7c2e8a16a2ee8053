// The shapes that the modules share. They are global, so JSDoc names them without an import.

// The script asks any node for what only some kinds have, and takes `undefined` as a no.

interface Node {
  readonly localName?: string;
  readonly assignedSlot?: HTMLSlotElement | null;
  getSelection?(): Selection | null;
}

interface Element {
  readonly caption?: HTMLTableCaptionElement | null;
  readonly colSpan?: number;
  readonly rowSpan?: number;
  readonly control?: HTMLElement | null;
  readonly editContext?: object | null;
  readonly form?: HTMLFormElement | null;
  readonly indeterminate?: boolean;
  readonly isContentEditable?: boolean;
  readonly list?: HTMLDataListElement | null;
  readonly multiple?: boolean;
  readonly offsetParent?: Element | null;
  readonly open?: boolean;
  readonly readOnly?: boolean;
  readonly required?: boolean;
  readonly scope?: string;
  readonly selected?: boolean;
  readonly selectionStart?: number | null;
  readonly size?: number;
  readonly type?: string;
  readonly validationMessage?: string;
  value?: string | number;
  assignedNodes?(): Node[];
}

interface Animation {
  readonly transitionProperty?: string;
}

interface CSSStyleDeclaration {
  readonly webkitTextSecurity: string;
}

type Layout = import("./layout.js").Layout;
type Reach = import("./reach.js").Reach;
type Walk = import("./walk.js").Walk;
type VirtualList = import("./virtual_lists.js").VirtualList;

/** Null for a plain element. */
type Role = string | null;
/** Where something lies that is off screen. */
type Side = "above" | "below" | "beside";
/** How a value is put into an element. */
type Kind = "select" | "option" | "text" | "file" | "whole" | "frame";

interface Point {
  x: number;
  y: number;
}

interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** Where a frame's content starts, and the part of it that can be seen, in the frame's own pixels. */
interface FrameGeometry extends Point {
  scale: number;
  clip: Box;
}

interface ChangeHistory {
  /** How many times running the element has changed. */
  count: number;
  /** When it changed last, and how long after the change before. */
  at: number;
  gap: number;
  /** When the count became that of an ambient change. */
  since: number;
}

/** An element whose content is not all there to be read. */
interface Part {
  id: number;
  element: Element;
  reason: "not_drawn" | "pixels" | "limit";
  detail: string;
  lacksOnlyColumns?: boolean;
}

/** A code editor or a terminal. One of no known family is only a hidden field, with some text around it. */
interface Editor {
  root: Element;
  field: Element;
  family?: string;
  /** Whether `editor_hook.js` answers for it. */
  isAttached: boolean;
}

/** Offsets count a line break as one character. A terminal has a screen, and no selection. */
type EditorAdapter = {
  text(): string;
  isReadOnly(): boolean;
  selection?(): number[];
  select?(start: number, end: number): void;
  insert?(text: string): void;
  screen?(): number[];
};

interface SizedList {
  holder: Element;
  content: Element[];
}

/** What a snapshot knows of the whole page as it exports a line. */
interface Surroundings {
  ambient: Set<Node | null>;
  holdingAmbient: Set<Node>;
  noisy: Node[];
  newFeeds: Node[];
  parts: Part[];
  isOpenPopup(list: Element | undefined): boolean;
}

/** A node's range in the text of a `TextModel`. */
interface TextPiece {
  node: Node;
  start: number;
  end: number;
}

interface NameContext {
  /** The element that is being named. */
  origin: Element;
  /** How many more characters to read. */
  budget: number;
  /** Whether `aria-labelledby` led here. */
  referred?: boolean;
  hiddenToo?: boolean;
  /** Whether the words count that an icon font draws as pictures. */
  iconsToo?: boolean;
}

/** What an element hands down to its children in a walk. */
interface WalkContext {
  clip: Box;
  /** The clip of what is placed absolutely. */
  outerClip: Box;
  /** The clip of what is fixed. */
  screen: Box;
  depth: number;
  /** Whether a modal dialog blocks it. */
  behind: boolean;
  /** Whether what is off screen is wanted too. */
  all?: boolean;
  /** What shows the values of the combo box around it. */
  chosen?: Element[];
  /** The editor that it lies in. */
  editor?: Editor;
  hasPointer?: boolean;
  /** Whether it lies in the open list of a combo box. */
  inList?: boolean;
  inControl?: boolean;
  /** Whether it lies in what is drawn in place of a hidden field. */
  inStandIn?: boolean;
  isDecor?: boolean;
  isHidden?: boolean;
  keepsLines?: boolean;
}

/** Inline text on its way to being one line. */
interface TextRun {
  text: string;
  /** The text less that of its links. */
  own: string;
  texts: Text[];
  children: Line[];
  area: Box;
  context: WalkContext;
}

/** An element or a run of text, as a walk finds it. */
interface Line {
  element: Element;
  role: string;
  name: string;
  children: Line[];
  area: Box;
  side: Side | null;
  behind: boolean;
  /** Which of its element's runs of text it is, from 1. */
  slot?: number;
  texts?: Text[];
  attributes?: Record<string, string>;
  value?: string;
  states?: string[];
  kind?: Kind;
  selectionStart?: number;
  /** What it adds to the sentence that it is in. */
  shownText?: string;
  /** About how many of the lines in it were left out. */
  unread?: Record<Side, number>;
  frame?: FrameGeometry;
  folded?: boolean;
  hasRef?: boolean;
  isCaption?: boolean;
  isClosed?: boolean;
  isDrawnByBrowser?: boolean;
  isWanted?: boolean;
}

interface ElementLine extends Line {
  attributes: Record<string, string>;
  area: DOMRect;
  clip: Box;
}

/** A line with what `flatten` and `identify` add. */
interface FlatLine extends Line {
  parent: FlatLine | null;
  depth: number;
  id: number;
  likeness: number;
  dialog?: Element;
  isCounted?: boolean;
}

/** What is kept of a line under its number. */
interface Entry {
  element: WeakRef<Element>;
  texts?: WeakRef<Text>[];
  name: string;
  likeness: number;
}

// What the server sends and receives.

interface SnapshotRequest {
  /** The part of a frame that can be seen. */
  clip?: Box | null;
  /** Lines that are wanted wherever they are. */
  pins?: number[];
  /** Lines that are wanted with all that is in them. */
  roots?: number[];
  /** Names that are wanted wherever they may be. */
  names?: string[] | null;
  all?: boolean;
  options?: boolean;
  frames?: boolean;
  probeAgain?: boolean;
  /** Tells which lines float, apart from the first of the pins. */
  tellsFloating?: boolean;
}

interface ExportedLine {
  id: number;
  depth: number;
  role: string;
  name: string;
  value?: string;
  states?: string[];
  attributes?: Record<string, string>;
  /** Left, top, width and height. */
  area?: number[];
  side?: Side;
  is_counted?: true;
  kind?: Kind;
  suggests?: true;
  /** The editor's family and the selector of its root, for one that is met for the first time. */
  hook?: string[];
  toggles?: true;
  floats?: true;
  /** Greater for an item that lies deeper in its tree. */
  level?: number;
  has_ref?: true;
  is_canvas?: true;
  is_caption?: true;
  folded?: true;
  closed?: true;
  behind?: true;
  ambient?: true;
  steady?: string[];
  noisy?: true;
  in_new_feed?: true;
  popup?: true;
  /** Only a class says that it is selected. */
  inferred?: true;
  /** The parts in which it lies. */
  inside?: number[];
  selection_start?: number;
  unread?: Record<Side, number>;
  frame?: FrameGeometry;
}

interface PageSnapshot {
  title: string;
  status: number;
  scroll: [x: number, y: number];
  size: [width: number, height: number];
  url: string;
  is_pdf: boolean;
  parsing: boolean;
  lines: ExportedLine[];
  omitted: Record<Side, number>;
  is_full: boolean;
  is_too_deep: boolean;
  is_noisy: boolean;
  parts: Omit<Part, "element">[];
  busy_count: number;
  loader_count: number;
  /** How many fields have come up in the document's life. */
  field_count: number;
  has_empty_main: boolean;
  change_count: number;
  timer_ms: number;
  unprobed: number;
  focus?: number;
}

/** A row of a virtual list, with its place in the whole list and a key that orders it. */
interface KeyedRow {
  element: Element;
  top: number;
  bottom: number;
  key: number;
  text: string;
}
