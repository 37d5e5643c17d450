export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

/** Where in an output something is, as a sentence starts with it. */
export function placeOf({ case: number, line }: { case?: number; line?: number }): string {
  return `${number ? `Case ${number}, line` : 'Line'} ${line}`;
}
