import { defineConfig } from 'vitest/config';

const timeouts = { testTimeout: 120_000, hookTimeout: 120_000 };

export default defineConfig({
  test: {
    projects: [
      { test: { name: 'unit', include: ['test/**/*.test.ts'], exclude: ['test/browser/**'], ...timeouts } },
      { test: { name: 'browser', include: ['test/browser/**/*.test.ts'], ...timeouts } },
    ],
  },
});
