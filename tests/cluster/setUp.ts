import { startPostgres, startSeaweed } from '../support/clusterServices.ts';
import { CREDENTIAL_SETTINGS } from '../support/clusterSettings.ts';

export default async function setUp() {
  // The SDK reads the environment of this process, and a developer's own profile must not win.
  delete process.env.AWS_PROFILE;
  Object.assign(process.env, CREDENTIAL_SETTINGS);
  const postgres = await startPostgres();
  const seaweed = await startSeaweed().catch(async (error) => {
    await postgres.close();
    throw error;
  });
  process.env.TEST_POSTGRES_URL = postgres.url;
  process.env.TEST_S3_URL = seaweed.url;
  return async () => void (await Promise.all([postgres.close(), seaweed.close()]));
}
