import type { AtfFile } from '../atf/tree';

export interface Document {
  readonly uri: string;
  readonly version: number;
  readonly file: AtfFile;
}
