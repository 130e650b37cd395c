import type { Command } from 'commander';

export function register(program: Command): void {
  program
    .command('serve')
    .description('run the app; settings come from environment variables')
    .action(async () => {
      const { readSettings } = await import('../../server/settings.ts');
      const { startServer } = await import('../../server/server.ts');
      const { admissionLink, hasAccounts } = await import('../../server/accounts/admission.ts');
      const { limitHeapGrowth } = await import('../../server/heapGrowth.ts');
      limitHeapGrowth();
      const settings = readSettings(process.env);
      const server = await startServer(settings);
      for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => void server.close());
      const { services } = server;
      const needsLink = settings.registration === 'invite' && !(await hasAccounts(services.db));
      const link = needsLink && (await admissionLink(services.db, services.siteUrl()));
      console.log(`Separatrix is running at ${server.url}`);
      if (!settings.databaseUrl) console.log(`Its data is in ${settings.dataDir}`);
      if (link) console.log(`Only invitees can register. Create the first account at ${link}`);
    });
}
