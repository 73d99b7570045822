/** Runs inside the panel. The server renders every block; this places them and reports what the user does. */
import { cuneiformFamilies } from '../../../server/src/features/edition/fonts';
import type { Layout, View } from '../../../server/src/features/edition/layout';
import type { EditionParams } from '../../../server/src/lsp/preview-messages';
import { throttled } from '../throttled';
import { entries, entryAt, markCursor, rowOf } from './lines';
import type { FromWebview, PanelState, Place, ToWebview } from './messages';
import { showTexts } from './reconcile';
import { Scroller } from './scroller';

declare function acquireVsCodeApi(): { postMessage(message: FromWebview): void; setState(state: PanelState): void };

const vscode = acquireVsCodeApi();
const byId = (id: string): HTMLElement => document.getElementById(id)!;
const view = byId('scroller');
const scroller = new Scroller(view, byId('above'), byId('below'));
const viewButtons = [...document.querySelectorAll<HTMLElement>('button[data-view]')];

let state: PanelState | undefined;
let edition: EditionParams | undefined;
let cursor = 0;
/** Where the view should be, until the rows there have been rendered. */
let destination: Place | undefined;
/** The row that gets the keyboard's focus once it has been rendered. */
let awaitedFocus: number | undefined;

function remember(change: Partial<PanelState>, byUser = false): void {
  if (!state) return;
  state = { ...state, ...change };
  vscode.setState(state);
  vscode.postMessage({ kind: 'state', state, byUser });
}

const reportScroll = throttled(() => remember({ place: scroller.place() }, true), 50);

function isRendered(row: number): boolean {
  return edition !== undefined && edition.firstRow <= row && Math.min(row, edition.rowCount - 1) <= edition.lastRow;
}

function moveTo(place: Place): void {
  destination = isRendered(place.row) ? undefined : place;
  scroller.scrollTo(place);
  remember({ place });
}

function setLayout(layout: Layout): void {
  for (const button of viewButtons) button.ariaPressed = String(button.dataset.view === layout.view);
  byId('cuneiform').ariaPressed = String(layout.cuneiform);
  remember({ layout });
}

function draw(next: EditionParams): void {
  // An answer to an earlier page may come before this one knows its place.
  if (!state) return;
  if (scroller.movedByUser()) reportScroll();
  const focused = document.activeElement?.closest('.entry');
  const focusedRow = focused ? rowOf(focused) : 0;
  const place = destination ?? scroller.place();
  const held = scroller.holding(() => {
    showTexts(byId('texts'), next.texts);
    scroller.resize(next);
  });
  edition = next;
  if (destination || !held) scroller.scrollTo(place);
  if (isRendered(place.row)) destination = undefined;
  if (isRendered(cursor)) markCursor(cursor);
  if (awaitedFocus !== undefined && isRendered(awaitedFocus)) {
    focus(entryAt(awaitedFocus));
    awaitedFocus = undefined;
    reportScroll();
  } else if (focused && !focused.isConnected) entryAt(focusedRow)?.focus({ preventScroll: true });
  document.documentElement.style.setProperty('--cuneiform', cuneiformFamilies(next.cuneiformFont));
  document.body.classList.toggle('busy', next.busy);
  byId('notice').textContent =
    entries().length === 0 && next.firstRow === 0 ? 'Type a line of transliteration to see it here.' : '';
}

function clear(): void {
  showTexts(byId('texts'), []);
  byId('notice').textContent = 'The file was closed. Open an ATF file to see it here.';
}

function followCursor(row: number, reveal: boolean): void {
  cursor = row;
  const element = isRendered(row) ? markCursor(row) : undefined;
  if (!reveal || element?.matches('header') || (element && scroller.inSight(element))) return;
  moveTo({ row: element ? rowOf(element.closest('[data-row]')!) : row, height: 0.3 });
}

function focus(entry: HTMLElement | undefined): void {
  entry?.focus({ preventScroll: true });
  entry?.scrollIntoView({ block: 'nearest' });
}

/** The row that the keyboard moves on from: the focused line's, else the cursor's if it is in sight, else the top. */
function currentRow(): number {
  const marked = document.querySelector('.entry[aria-current]');
  const entry = document.activeElement?.closest('.entry') ?? (marked && scroller.inSight(marked) ? marked : undefined);
  return entry ? rowOf(entry) : scroller.place().row - 1;
}

function nextDoubtful(): void {
  vscode.postMessage({ kind: 'doubtful', after: Math.max(0, Math.floor(currentRow())) });
}

function showDoubt(row: number | string): void {
  byId('notice').textContent = typeof row === 'string' ? row : '';
  if (typeof row === 'string') return;
  if (isRendered(row)) focus(entryAt(row));
  else {
    awaitedFocus = row;
    moveTo({ row, height: 0.3 });
  }
}

function goTo(row: number): void {
  if (!Number.isNaN(row)) vscode.postMessage({ kind: 'go', row });
}

window.addEventListener('message', ({ data: message }: MessageEvent<ToWebview>) => {
  if (message.kind === 'open') {
    // The user may have chosen a view while this message was on its way.
    state = { ...message.state, layout: state?.layout ?? message.state.layout };
    edition = undefined;
    awaitedFocus = undefined;
    destination = state.place;
    setLayout(state.layout);
  } else if (message.kind === 'edition') draw(message.edition);
  else if (message.kind === 'gone') clear();
  else if (message.kind === 'cursor') followCursor(message.row, message.reveal);
  else if (message.kind === 'doubt') showDoubt(message.found);
  else if (message.kind === 'follow') moveTo(message.place);
});

view.addEventListener('scroll', () => {
  if (!scroller.movedByUser()) return;
  destination = undefined;
  reportScroll();
});

view.addEventListener('click', ({ target }) => {
  // The end of a drag is no click: the user is copying.
  if (target instanceof Element && getSelection()?.isCollapsed) goTo(rowOf(target));
});

view.addEventListener('keydown', (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const row = currentRow();
  if (event.key === 'ArrowDown') focus(entries().find((entry) => rowOf(entry) > row));
  else if (event.key === 'ArrowUp') focus(entries().findLast((entry) => rowOf(entry) < row));
  else if (event.key === 'Enter') goTo(Math.max(0, Math.ceil(row)));
  else if (event.key.toLowerCase() === 'n') nextDoubtful();
  else return;
  event.preventDefault();
});

for (const button of viewButtons)
  button.addEventListener('click', () => state && setLayout({ ...state.layout, view: button.dataset.view as View }));
byId('cuneiform').addEventListener(
  'click',
  () => state && setLayout({ ...state.layout, cuneiform: !state.layout.cuneiform }),
);
byId('doubtful').addEventListener('click', nextDoubtful);
byId('export').addEventListener('click', () => vscode.postMessage({ kind: 'export' }));

vscode.postMessage({ kind: 'ready' });
