// A package's folder as the problem of `solve`, `validate`, `check` and `generate`.

import { decode } from '../../solvers/decode.js';
import { inputKey } from '../../solvers/packed.js';
import { programsSolver } from '../../solvers/programs/index.js';
import type { Host } from '../../solvers/programs/program.js';
import { ProgramFailure } from '../../solvers/solver.js';
import { flagsFor } from '../../solvers/words/flags.js';
import { withLineFeeds } from '../../solvers/words/line-ends.js';
import { readPackageFolder } from '../packages/folder.js';
import { Refusal } from '../refusal.js';
import { SandboxFailure } from '../sandbox/bubblewrap.js';
import { createHost } from '../sandbox/host.js';
import { sandboxFault } from '../sandbox/readiness.js';
import type { CommandProblem } from './solver-commands.js';
import { UsageError } from './usage.js';

/** Gives the user's errors in place of those that the server has other ways to show. */
function hostForTerminal(sandbox: boolean): Host {
  const host = createHost({ sandbox });
  return {
    ...host,
    run(program, job) {
      try {
        return host.run(program, job);
      } catch (error) {
        if (!(error instanceof SandboxFailure)) throw error;
        throw new Refusal(`the package's programs cannot run: ${(sandbox && sandboxFault()) || error.message}`);
      }
    },
  };
}

export async function packageProblem(folder: string, sandbox: boolean): Promise<CommandProblem> {
  const { programs, recipes, testcases, flags, strict } = await readPackageFolder(folder);
  const host = hostForTerminal(sandbox);
  const solver = programsSolver(programs, host);

  /** As on import, the first solution that works is the one that counts. */
  function solve(input: string, answer?: string): string {
    const failures: ProgramFailure[] = [];
    for (const solution of answer === undefined ? programs.filter(({ role }) => role === 'solution') : []) {
      try {
        return programsSolver([solution], host).solve(input);
      } catch (error) {
        if (!(error instanceof ProgramFailure)) throw error;
        failures.push(error);
      }
    }
    if (failures[0]) throw failures[0];
    return solver.solve(input, answer);
  }

  return {
    solver: { ...solver, solve },
    async testcaseWith(input) {
      const keyOf = (text: string): string => inputKey(withLineFeeds(text));
      const key = keyOf(input);
      for (const testcase of testcases) {
        if (keyOf(decode(await testcase.input.read())) !== key) continue;
        const answer = await testcase.answer?.read();
        return { flags: flagsFor(testcase, { flags }), strict, answer: answer && decode(answer) };
      }
      return { flags, strict };
    },
    generate(seed, name) {
      const recipe = name === undefined ? recipes[0] : recipes.find((one) => one.name === name);
      if (recipe && solver.generate) return solver.generate(seed, recipe.command);
      if (recipes.length === 0) throw new UsageError(`${folder} has no generators/testcases.yaml, or no recipe in it`);
      throw new UsageError(`choose a recipe whose generator can run: ${recipes.map((one) => one.name).join(', ')}`);
    },
  };
}
