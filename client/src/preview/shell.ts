import { Uri, type Webview } from 'vscode';
import { html, markupOf, pageHead } from '../../../server/src/features/edition/html';
import { VIEWS } from '../../../server/src/features/edition/layout';
import { legend } from '../../../server/src/features/edition/legend';

/** The panel's page before any text is in it. It runs no inline script or style and can reach no network. */
export function shellOf(webview: Webview, root: Uri): string {
  const address = (path: string): string => webview.asWebviewUri(Uri.joinPath(root, path)).toString();
  const source = webview.cspSource;
  const styles = ['edition', 'panel'].map(
    (name) => html`<link rel="stylesheet" href="${address(`media/${name}.css`)}">`,
  );
  const head = pageHead('Edition', `script-src ${source}; style-src ${source}; font-src ${source}`, styles);
  const views = Object.entries(VIEWS).map(
    ([view, name]) => html`<button type="button" data-view="${view}" aria-pressed="false">${name}</button>`,
  );
  return markupOf(html`${head}
      <body>
        <header id="tools">
          <h1 class="unseen">Edition</h1>
          <div class="views" role="group" aria-label="View">${views}</div>
          <button type="button" id="cuneiform" aria-pressed="false">Cuneiform</button>
          <button type="button" id="doubtful" aria-keyshortcuts="n" title="Go to the next doubtful line (N)">Next doubt</button>
          <button type="button" id="export">Export…</button>
          <p id="notice" role="status"></p>
        </header>
        <main id="scroller" tabindex="0" aria-label="Texts. Up and Down move by line, and Enter goes to the editor.">
          <div id="above"></div>
          <div id="texts" class="edition"></div>
          <div id="below"></div>
        </main>
        <footer>${legend()}</footer>
        <script src="${address('dist/js/preview.js')}"></script>
      </body>
    </html>`);
}
