import { InputError } from '../../solvers/solver.js';
import { Refusal } from '../refusal.js';
import { storageFault } from '../storage/faults.js';

/** The message of an error that is the user's or the system's to mend. Any other is our fault, and is thrown again. */
export function describeFailure(thrown: unknown): string {
  const error = storageFault(thrown) ?? thrown;
  if (error instanceof InputError || error instanceof Refusal || (error instanceof Error && 'syscall' in error)) {
    return error.message;
  }
  throw error;
}
