// What the page is sent. `transcript.py` and `server/watch/messages.py` make these.

export interface Step {
  number: number;
  phase: string;
  title: string;
  arguments: string;
  outcome: string;
  tone: string;
  reply: string;
  changes: string[];
}

export interface Recovery {
  step: number;
  is_before_call: boolean;
  text: string;
}

export interface Ending {
  title: string;
  tone: string;
  answer: string;
  files: string[];
  evidence: string[];
  figures: string;
}

export interface Run {
  id: string;
  goal: string;
  /** Those that the page does not know yet. */
  steps: Step[];
  pictured: number[];
  recoveries: Recovery[];
  result?: Ending | null;
  mode?: "starting" | "running" | "stopping" | "ended";
  doing?: string;
  progress?: string;
  facts?: string[];
  question?: { number: number; text: string } | null;
  is_clock_running?: boolean;
  budgets?: Record<string, [number, number]>;
}

export interface News {
  version: number;
  is_closed: boolean;
  is_live: boolean;
  hold: "pausing" | "paused" | "taken_over" | null;
  runs: string[];
  run: Run | null;
  problem?: string | null;
}

export interface Line {
  ref: string | null;
  role: string;
  name: string;
  value: string | null;
  states: string[];
}

export interface Scene {
  within: string | null;
  tabs: { ref: string; title: string; url: string }[];
  overlay_kind: string;
  overlay: Line[];
  tag: string;
  png: string | null;
  problem: string | null;
}

export interface Input {
  do: string;
  within?: string | null;
  at?: number[];
  to?: number[];
  ref?: string | null;
  arguments?: Record<string, string | number | string[]>;
  files?: { name: string; type: string; data: string }[];
}

export interface Settings extends Record<string, string | number | boolean | null> {
  key: "store" | "memory" | "environment" | null;
  surface: "desktop" | "browser" | "both";
  has_private_desktop: boolean;
  is_kept_private: boolean;
}
