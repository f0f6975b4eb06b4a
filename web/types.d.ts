// What crosses between JavaScript and client/platform. See client/ui/mirror.hpp and input.hpp for the meanings.

interface TextStyle {
  size: number;
  lineHeight: number;
  weight: number;
  italic: boolean;
  mono: boolean;
}

interface MirrorNode {
  id: number;
  children: number[];
  box: [x: number, y: number, width: number, height: number];
  role?: string;
  name?: string;
  text?: string;
  style?: TextStyle;
  tooltip?: string;
  href?: string;
  cursor?: string;
  keys?: string[];
  level?: number;
  selected?: boolean;
  expanded?: boolean;
  disabled?: boolean;
  focusable?: boolean;
  autofocus?: boolean;
  decorative?: boolean;
  clips?: boolean;
  zooms?: boolean;
  fileBytes?: number;
  pictureBytes?: number;
  scroll?: { width: number; height: number; x: number; y: number };
  editor?: { type: string; value: string; placeholder: string; drawn: boolean };
}

interface Download {
  name: string;
  kind: 'file' | 'page' | 'printout' | 'unfinished';
  continues: boolean;
  failure: string;
}

/** In UTF-8 bytes. */
interface Passage {
  begin: number;
  end: number;
}

interface Splice {
  keepStart: number;
  keepEnd: number;
  middle: string;
}

interface SourceOpening {
  id: number;
  name: string;
  caret: number;
  phrases: Record<string, string>;
}

/** See client/ui/source_bridge.hpp. */
interface SourceRequests {
  load?: 'idle' | 'now';
  open?: SourceOpening;
  changes?: (Passage & { text: string })[];
  settings?: { inset: number; activeMark: string; pictureBytes: number };
  marks?: (Passage & { key: string; look: string; title: string })[];
  replace?: Passage & { text: string };
  reveal?: Passage;
  find?: boolean;
  pickPictures?: boolean;
}

interface Commit {
  removed: number[];
  updated: MirrorNode[];
  announcements: string[];
  focus?: number;
  copy?: string;
  selectAll?: boolean;
  source?: SourceRequests;
  pickFiles?: boolean;
  frameIn?: number;
}

interface Scrolled {
  id: number;
  x: number;
  y: number;
}

interface FrameEvents {
  clicked?: number;
  presses?: number;
  copy?: boolean;
  zoom?: { target?: number; factor: number; x: number; y: number };
  keyTarget?: number;
  key?: string;
  edited?: number;
  value?: string;
  composing?: boolean;
  clickedMark?: string;
  pictures?: { name: string; type: string; size: number; base64: string }[];
  files?: { name: string; size: number; text?: string; base64?: string }[];
}

interface DiagramRequest {
  source: string;
  dark: boolean;
}

interface MathsRequest {
  source: string;
  display: boolean;
}

type DiagramAnswer = { svg: string; labels: string; width: number; height: number; depth?: number } | { failure: string };

/** Calls the C++ listener with that number. */
type Notify = (listener: number, value?: unknown) => void;

/** SVG path data by icon name, filled in by build.js. */
declare const ICON_PATHS: Record<string, string[]>;
/** The hash of the WebAssembly. */
declare const BUILD_NAME: string;

/** Emscripten's output. */
declare module 'client' {
  export default function instantiate(imports: object): Promise<{
    _main(): void;
    _stemma_notify(listener: number, json: number, isBareText: boolean): void;
    stringToNewUTF8(text: string): number;
  }>;
}
