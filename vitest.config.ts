import { defineConfig } from 'vitest/config';

const project = (name: string, folders: string[], seconds: number, retry = 0) => ({
  test: {
    name,
    retry,
    include: folders.map((folder) => `test/${folder}/**/*.test.ts`),
    testTimeout: seconds * 1000,
    hookTimeout: seconds * 1000,
    globalSetup: ['test/scratch-home.ts'],
    env: { ORT_DISABLE_TELEMETRY: '1' },
  },
});

export default defineConfig({
  test: {
    projects: [
      project('product', ['unit', 'lsp', 'cli'], 120),
      project('corpus', ['corpus'], 600),
      project('reference', ['reference'], 1800),
      // On a busy machine, VS Code can lose a key to its own change of focus.
      project('e2e', ['e2e'], 300, 1),
    ],
  },
});
