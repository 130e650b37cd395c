/** Runs one job at a time. Of the inputs that arrive meanwhile only the last is kept. */
export function latestOnly<Input>(job: (input: Input) => Promise<void>): (input: Input) => void {
  let waiting: [Input] | undefined;
  let busy = false;
  async function work(): Promise<void> {
    busy = true;
    try {
      while (waiting) {
        const [input] = waiting;
        waiting = undefined;
        await job(input);
      }
    } finally {
      busy = false;
    }
  }
  return (input) => {
    waiting = [input];
    if (!busy) void work();
  };
}
