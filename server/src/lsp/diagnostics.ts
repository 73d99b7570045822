import {
  type CodeAction,
  CodeActionKind,
  type Diagnostic,
  DiagnosticSeverity,
  type WorkspaceEdit,
} from 'vscode-languageserver/node';
import type { Edit, Problem, Range, Severity } from '../atf/tree';
import type { Document } from '../features/document';
import type { Part, Session } from './session';

const SEVERITIES: Record<Severity, DiagnosticSeverity> = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  hint: DiagnosticSeverity.Hint,
};

/** More than anyone reads, and few enough to send on each keystroke. */
const MAX_SHOWN = 2000;
const MAX_FIXED = 20;

function diagnosticOf({ range, severity, code, message }: Problem): Diagnostic {
  return { range, severity: SEVERITIES[severity], code, message, source: 'emebal' };
}

/** The editor refuses it if the document has changed since. */
export function workspaceEdit({ uri, version }: Document, edits: readonly Edit[]): WorkspaceEdit {
  return { documentChanges: [{ textDocument: { uri, version }, edits: [...edits] }] };
}

/** Publishes the parts' problems, once for each burst of edits, and offers their fixes. */
export class Diagnostics {
  private readonly due = new Set<string>();

  constructor(
    private readonly session: Session,
    private readonly parts: readonly Part[],
  ) {}

  refresh(uri: string): void {
    if (this.due.size === 0) setImmediate(() => this.publish());
    this.due.add(uri);
  }

  fixes(document: Document, { start, end }: Range): CodeAction[] {
    const distance = ({ range }: Problem): number =>
      Math.max(0, range.start.character - end.character, start.character - range.end.character);
    return this.problemsOf(document)
      .filter(({ range, fixes }) => fixes && range.start.line <= end.line && range.end.line >= start.line)
      .sort((a, b) => distance(a) - distance(b))
      .slice(0, MAX_FIXED)
      .flatMap((problem) =>
        problem.fixes!().map(({ title, edits }, rank) => ({
          title,
          kind: CodeActionKind.QuickFix,
          diagnostics: [diagnosticOf(problem)],
          isPreferred: rank === 0,
          edit: workspaceEdit(document, edits),
        })),
      );
  }

  private problemsOf(document: Document): Problem[] {
    return this.parts.flatMap((part) => part.problems?.(document) ?? []);
  }

  private publish(): void {
    const uris = [...this.due];
    this.due.clear();
    for (const uri of uris) {
      const document = this.session.documents.get(uri);
      const problems = document ? this.problemsOf(document) : [];
      if (problems.length > MAX_SHOWN) problems.sort((a, b) => SEVERITIES[a.severity] - SEVERITIES[b.severity]);
      const diagnostics = problems.slice(0, MAX_SHOWN).map(diagnosticOf);
      if (problems.length > MAX_SHOWN) {
        diagnostics.push({
          range: problems[MAX_SHOWN]!.range,
          severity: DiagnosticSeverity.Information,
          message: `Only ${MAX_SHOWN} of this file's ${problems.length} problems are shown. "emebal check" lists them all.`,
          source: 'emebal',
        });
      }
      void this.session.connection.sendDiagnostics({ uri, version: document?.version, diagnostics });
    }
  }
}
