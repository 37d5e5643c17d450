// Runs one of a table of commands. Node's own parser does the splitting, since it takes no time to load.
import { parseArgs } from 'node:util';
import { helpFor } from './help.js';

export interface Command {
  /** One word or two. */
  name: string;
  /** Each is `<required>` or `[optional]`. */
  args: string[];
  help: string;
  options?: Record<string, Option>;
  run(given: Given, ...args: string[]): void | Promise<void>;
}

export interface Option {
  /** What the help calls its value. A switch has none. */
  value?: string;
  help: string;
  default?: string;
  env?: string;
}

/** A mistake in what was typed, or in a file that it names. */
export class UsageError extends Error {}

const HELP = ['help', '--help', '-h'];
const SWITCHED_ON = /^(1|true|yes|on)$/i;

/** The options of one run: each as typed, or else from its variable, or else its default. */
export class Given {
  constructor(
    private readonly options: Record<string, Option>,
    private readonly typed: Record<string, unknown>,
  ) {}

  isOn(name: string): boolean {
    return SWITCHED_ON.test(this.find(name) ?? '');
  }

  text(name: string): string {
    const text = this.find(name);
    if (text === undefined) throw new UsageError(`required option '--${name}' not specified`);
    return text;
  }

  number(name: string, min: number, max: number, fallback?: number): number {
    if (fallback !== undefined && this.find(name) === undefined) return fallback;
    const text = this.text(name);
    if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
    throw this.invalid(name, `a whole number from ${min} to ${max}`);
  }

  choice<Choice extends string>(name: string, choices: readonly Choice[]): Choice {
    const choice = choices.find((candidate) => candidate === this.text(name));
    if (choice === undefined) throw this.invalid(name, choices.join(' or '));
    return choice;
  }

  private find(name: string): string | undefined {
    const option = this.options[name];
    return this.typed[name]?.toString() ?? ((option?.env && process.env[option.env]) || option?.default);
  }

  private invalid(name: string, wanted: string): UsageError {
    const source = name in this.typed ? `--${name}` : this.options[name]?.env;
    return new UsageError(`${source} is '${this.text(name)}', which is invalid. It must be ${wanted}.`);
  }
}

export async function runCommandLine(commands: Command[], words: string[]): Promise<void> {
  const command = commands.find(({ name }) => name.split(' ').every((word, index) => word === words[index]));
  if (!command) return helpOrRefuse(commands, words);
  const { name, args, options = {} } = command;
  const { values, positionals, tokens } = parseArgs({
    args: words.slice(name.split(' ').length),
    options: Object.fromEntries(
      Object.entries(options).map(([option, { value }]) => [option, { type: value ? 'string' : 'boolean' }] as const),
    ),
    // Strict parsing would refuse a value such as the -5 of `--seed -5`.
    strict: false,
    tokens: true,
  });
  if (values.help || values.h) return helpOrRefuse([command], ['help']);
  for (const token of tokens) {
    if (token.kind !== 'option') continue;
    if (!Object.hasOwn(options, token.name)) throw new UsageError(`unknown option '${token.rawName}'`);
    const needsValue = options[token.name]?.value !== undefined;
    if (needsValue === (token.value !== undefined)) continue;
    throw new UsageError(`option '${token.rawName}' ${needsValue ? 'needs a' : 'takes no'} value`);
  }
  const missing = args[positionals.length];
  if (missing?.startsWith('<')) throw new UsageError(`missing required argument '${missing.slice(1, -1)}'`);
  if (positionals.length > args.length) throw new UsageError(`too many arguments for '${name}'`);
  await command.run(new Given(options, values), ...positionals);
}

/** For words that start with no command's whole name. */
function helpOrRefuse(commands: Command[], words: string[]): void {
  const topic = words.filter((word) => !HELP.includes(word));
  const meant = commands.filter(({ name }) => topic.every((word, index) => word === name.split(' ')[index]));
  if (meant.length > 0 && topic.length < words.length) {
    process.stdout.write(helpFor(meant));
    return;
  }
  const cause = meant.length > 0 ? 'a command is missing' : `unknown command '${topic.slice(0, 2).join(' ')}'`;
  const names = (meant.length > 0 ? meant : commands).map(({ name }) => name);
  throw new UsageError(`${cause}; choose from ${names.join(', ')}, or see --help`);
}
