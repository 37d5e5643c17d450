import type { Command, Option } from './command-line.js';

const ABOUT = 'A small self-hosted web judge for output-only problems';

/** One command in full, or a list of several. */
export function helpFor(commands: Command[]): string {
  const [command] = commands;
  if (!command || commands.length > 1) {
    const rows = commands.map((each): Row => [usageOf(each), each.help]);
    return `Usage: outjudge <command> [options]\n\n${ABOUT}\n\nCommands (each takes --help):\n${table(rows)}`;
  }
  const rows: Row[] = [...Object.entries(command.options ?? {}).map(optionRow), ['-h, --help', 'show this help']];
  return `Usage: outjudge ${usageOf(command)} [options]\n\n${command.help}\n\nOptions:\n${table(rows)}`;
}

type Row = [term: string, meaning: string];

function usageOf({ name, args }: Command): string {
  return [name, ...args].join(' ');
}

function optionRow([name, option]: [string, Option]): Row {
  const { value, help, env } = option;
  const notes = [option.default && `default: ${option.default}`, env && `env: ${env}${value ? '' : '=1'}`];
  const note = notes.filter(Boolean).join(', ');
  return [value ? `--${name} <${value}>` : `--${name}`, note ? `${help} (${note})` : help];
}

function table(rows: Row[]): string {
  const width = Math.max(...rows.map(([term]) => term.length));
  return rows.map(([term, meaning]) => `  ${term.padEnd(width)}  ${meaning}\n`).join('');
}
