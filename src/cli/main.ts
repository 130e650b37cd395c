import { Command } from 'commander';
import manifest from '#package.json' with { type: 'json' };

/** Each module of `commands/` adds its subcommand, and imports what is heavy only when it runs. */
const commands = import.meta.glob<(program: Command) => void>('./commands/*.ts', {
  eager: true,
  import: 'register',
});

const program = new Command('separatrix')
  .description(manifest.description)
  .version(manifest.version);
for (const register of Object.values(commands)) register(program);

try {
  await program.parseAsync();
} catch (error) {
  program.error(error instanceof Error ? error.message : String(error));
}
