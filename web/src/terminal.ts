// xterm.js in the window, and its keys, clicks and size as the app's events.

import { FitAddon } from "@xterm/addon-fit";
import { Unicode11Addon } from "@xterm/addon-unicode11";
import { type ITheme, Terminal } from "@xterm/xterm";
import type { App } from "../../target/web/bindings/kitsmith.js";

/** Runs a step of the app, and then draws it. */
export type Send = (step: (app: App) => unknown) => void;

/** With the one green of the 256 that the app uses, which is too dark on the dark theme. */
function theme(background: string, foreground: string, [blue, red, magenta, green]: string[]): ITheme {
  const extendedAnsi: string[] = [];
  extendedAnsi[28 - 16] = green;
  const colours = { brightBlue: blue, brightRed: red, magenta, extendedAnsi };
  return { background, foreground, cursor: foreground, selectionBackground: "#8888", ...colours };
}

const LIGHT = theme("#ffffff", "#1b1b1f", ["#1552c4", "#c01c28", "#98229c", "#1a7430"]);
const DARK = theme("#18181c", "#e6e6ea", ["#7fb0ff", "#ff8a80", "#e39bf0", "#6fd083"]);
const FONTS = '"Cascadia Mono", Consolas, Menlo, "DejaVu Sans Mono", "Noto Sans Mono", monospace';
/** So much scrolling is one step of the wheel. A touchpad sends it in many small parts. */
const PIXELS_PER_STEP = 40;
/** With Ctrl, these stay the browser's: copying, pasting, zooming, reloading past the cache, and switching tabs. */
const BROWSERS_KEYS = /^([cv0-9+=-]|R|Tab|PageUp|PageDown)$/;

export function openTerminal(parent: HTMLElement): Terminal {
  const terminal = new Terminal({
    allowProposedApi: true,
    cursorStyle: "bar",
    drawBoldTextInBrightColors: false,
    fontFamily: FONTS,
    fontSize: 16,
    scrollback: 0,
  });
  const fit = new FitAddon();
  terminal.loadAddon(fit);
  terminal.loadAddon(new Unicode11Addon());
  terminal.unicode.activeVersion = "11";

  const prefersDark = matchMedia("(prefers-color-scheme: dark)");
  const setTheme = () => {
    terminal.options.theme = prefersDark.matches ? DARK : LIGHT;
    document.body.style.setProperty("--background", terminal.options.theme.background ?? "");
  };
  prefersDark.addEventListener("change", setTheme);
  setTheme();

  terminal.open(parent);
  // The alternate screen, without wrapping at the edge: nothing reflows when the window changes.
  terminal.write("\x1b[?1049h\x1b[?7l");
  fit.fit();
  new ResizeObserver(() => fit.fit()).observe(parent);
  terminal.focus();
  return terminal;
}

function listenToKeys(terminal: Terminal, send: Send): void {
  terminal.attachCustomKeyEventHandler((event) => {
    const { key, altKey, shiftKey } = event;
    const ctrlKey = event.ctrlKey || (event.metaKey && key === "s");
    const isCharacter = [...key].length === 1;
    // AltGr is Ctrl and Alt, and Option makes letters too. xterm.js turns all these into text.
    const isText = isCharacter && (!ctrlKey || altKey) && !event.metaKey;
    if (isText || event.isComposing || ["Dead", "Process", "Unidentified"].includes(key)) {
      return true;
    }
    const isBrowsers = (ctrlKey ? BROWSERS_KEYS.test(key) : event.metaKey) || /^(F[2-9]|F1\d|Insert)$/.test(key);
    if (event.type === "keydown" && !isBrowsers) {
      event.preventDefault();
      send((app) => app.key(key, ctrlKey, altKey, shiftKey));
    }
    return false;
  });
  terminal.onData((text) => {
    // Alt and a letter arrives as an escape sequence, and means nothing here.
    if (!text.startsWith("\x1b")) {
      send((app) => app.typed(text));
    }
  });
  const paste = (event: ClipboardEvent) => {
    const text = event.clipboardData?.getData("text/plain");
    event.preventDefault();
    event.stopPropagation();
    if (text) {
      send((app) => app.paste(text));
    }
  };
  addEventListener("paste", paste, { capture: true });
}

/** A drag selects text, as anywhere in a page. */
function listenToMouse(terminal: Terminal, send: Send): void {
  const screen = terminal.element?.querySelector<HTMLElement>(".xterm-screen");
  screen?.addEventListener("mouseup", (event) => {
    const box = screen.getBoundingClientRect();
    const column = Math.floor(((event.clientX - box.left) / box.width) * terminal.cols);
    const row = Math.floor(((event.clientY - box.top) / box.height) * terminal.rows);
    // A double click selects a word, and is a second click all the same.
    if (event.button === 0 && (!terminal.hasSelection() || event.detail > 1)) {
      terminal.clearSelection();
      send((app) => app.click(column, row));
    }
  });
  let pixels = 0;
  const wheel = (event: WheelEvent) => {
    event.stopPropagation();
    // With Ctrl it zooms.
    if (event.ctrlKey) {
      return;
    }
    pixels += event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY : event.deltaY * PIXELS_PER_STEP;
    if (Math.abs(pixels) >= PIXELS_PER_STEP) {
      const isDown = pixels > 0;
      pixels = 0;
      send((app) => app.wheel(isDown));
    }
  };
  terminal.element?.addEventListener("wheel", wheel, { capture: true, passive: true });
  addEventListener("click", () => terminal.focus());
}

export function listen(terminal: Terminal, send: Send): void {
  listenToKeys(terminal, send);
  listenToMouse(terminal, send);
  terminal.onResize(({ cols, rows }) => send((app) => app.resize(cols, rows)));
  send((app) => app.resize(terminal.cols, terminal.rows));
}
