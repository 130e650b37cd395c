import { availableParallelism } from 'node:os';
import { resolve } from 'node:path';
import { isEmailAddress } from '../model/accountRules.ts';

export interface BucketSettings {
  name: string;
  /** Without an endpoint, Amazon's is used. */
  endpoint?: string;
  region: string;
  /** The limit on the size of each process's local copies of files. */
  cacheBytes: number;
}

export interface Settings {
  port: number;
  host: string;
  dataDir: string;
  /** With this address, the process uses PostgreSQL in place of SQLite, and is part of a cluster. */
  databaseUrl?: string;
  /** With a bucket, files are kept in S3 and not in the data folder. */
  bucket?: BucketSettings;
  /** The origin that users type, where it differs from the one that the server listens on. */
  publicUrl?: string;
  /** Further names by which the server is reached. */
  allowedHosts: string[];
  /** Addresses and ranges of proxies whose X-Forwarded-* headers are believed. */
  trustedProxies: string[];
  maxUploadBytes: number;
  /** How many bytes the workspaces of one owner may hold together. */
  quotaBytes: number;
  /** The limit on the size of each process's overviews of maps. */
  overviewBytes: number;
  /** How many queued simulations run at once. */
  simulationThreads: number;
  /** How many stepped runs one account may have open. */
  steppedRuns: number;
  steppedIdleSeconds: number;
  smtpUrl?: string;
  mailFrom?: string;
  contactEmail?: string;
  registration: 'open' | 'invite';
  rateLimitFactor: number;
  logLevel: string;
  notebookPort?: number;
  /** The origin under which browsers reach `notebookPort`, where that is not the app's host. */
  notebookPublicUrl?: string;
  /** A lab's own Jupyter, which is framed in place of the built-in notebook. */
  notebookUrl?: string;
  /** The address of a mirror of Pyodide's packages. It ends in a slash. */
  pythonPackagesUrl?: string;
}

/** `parse` turns a variable's text into its value, or returns undefined if it is not as `expected`. */
interface SettingFormat<T> {
  expected: string;
  parse(text: string): T | undefined;
}

const integer = (min: number, max = Number.MAX_SAFE_INTEGER): SettingFormat<number> => ({
  expected: `a whole number from ${min} to ${max}`,
  parse: (text) => (/^\d+$/.test(text) && +text >= min && +text <= max ? +text : undefined),
});

const oneOf = <T extends string>(...choices: T[]): SettingFormat<T> => ({
  expected: `one of ${choices.join(', ')}`,
  parse: (text) => choices.find((choice) => choice === text.toLowerCase()),
});

const anyText: SettingFormat<string> = { expected: 'text', parse: (text) => text };

const webOrigin: SettingFormat<string> = {
  expected: 'an http or https address without a path, such as https://separatrix.example.org',
  parse(text) {
    const url = URL.parse(text);
    return url && /^https?:$/.test(url.protocol) && url.pathname === '/' ? url.origin : undefined;
  },
};

const webAddress: SettingFormat<string> = {
  expected: 'an http or https address',
  parse: (text) => (/^https?:\/\//i.test(text) ? URL.parse(text)?.href : undefined),
};

const webFolder: SettingFormat<string> = {
  expected: 'the http or https address of a folder, without a password or a query',
  parse: (text) =>
    /^https?:\/\/[^?#@;,]+$/.exec(webAddress.parse(text) ?? '')?.[0].replace(/\/?$/, '/'),
};

const smtpAddress: SettingFormat<string> = {
  expected: 'an smtp:// or smtps:// address',
  parse: (text) => (/^smtps?:\/\//.test(text) && URL.canParse(text) ? text : undefined),
};

const emailAddress: SettingFormat<string> = {
  expected: 'an e-mail address',
  parse: (text) => (isEmailAddress(text) ? text : undefined),
};

const addressList: SettingFormat<string[]> = {
  expected: 'IP addresses or ranges separated by commas, or loopback',
  parse(text) {
    const entries = text.split(',').map((entry) => entry.trim());
    const isAddress = (entry: string): boolean => /^[\da-f]*[.:][\da-f.:]+(\/\d+)?$/i.test(entry);
    return entries.every((entry) => entry === 'loopback' || isAddress(entry)) ? entries : undefined;
  },
};

const hostList: SettingFormat<string[]> = {
  expected: 'host names separated by commas, such as lab7, lab7.example.org',
  parse(text) {
    const names = text.split(',').map((name) => name.trim());
    return names.every((name) => /^([\w.-]+|\[[\da-f:]+\])$/i.test(name)) ? names : undefined;
  },
};

const postgresAddress: SettingFormat<string> = {
  expected: 'a postgres:// address',
  parse: (text) => (/^postgres(ql)?:\/\//.test(text) ? text : undefined),
};

/** Reads the environment, and throws one error that names every variable at fault. */
export function readSettings(env: Record<string, string | undefined>): Settings {
  const faults: string[] = [];

  function read<T>(name: string, format: SettingFormat<T>): T | undefined {
    const text = env[name]?.trim();
    if (!text) return undefined;
    const value = format.parse(text);
    if (value === undefined) faults.push(`${name} must be ${format.expected}.`);
    return value;
  }

  function readBucket(): BucketSettings | undefined {
    const name = read('SEPARATRIX_S3_BUCKET', anyText);
    const endpoint = read('SEPARATRIX_S3_ENDPOINT', webAddress);
    if (!name) {
      if (endpoint) faults.push('SEPARATRIX_S3_ENDPOINT needs SEPARATRIX_S3_BUCKET.');
      return undefined;
    }
    return {
      name,
      endpoint,
      region: read('AWS_REGION', anyText) ?? 'us-east-1',
      cacheBytes: read('SEPARATRIX_CACHE_BYTES', integer(1)) ?? 10 * 1024 ** 3,
    };
  }

  const databaseUrl = read('DATABASE_URL', postgresAddress);
  const network = {
    host: read('HOST', anyText) ?? '127.0.0.1',
    publicUrl: read('SEPARATRIX_PUBLIC_URL', webOrigin),
    allowedHosts: read('SEPARATRIX_ALLOWED_HOSTS', hostList) ?? [],
    trustedProxies: read('SEPARATRIX_TRUST_PROXY', addressList) ?? [],
  };
  const isReachedByOthers =
    !isLoopback(network.host) ||
    network.publicUrl ||
    network.allowedHosts.length > 0 ||
    network.trustedProxies.length > 0;
  const settings: Settings = {
    ...network,
    databaseUrl,
    bucket: readBucket(),
    port: read('PORT', integer(0, 65_535)) ?? 8080,
    dataDir: resolve(read('SEPARATRIX_DATA_DIR', anyText) ?? 'separatrix-data'),
    maxUploadBytes: read('SEPARATRIX_MAX_UPLOAD_BYTES', integer(1)) ?? 64 * 1024 ** 3,
    overviewBytes: read('SEPARATRIX_OVERVIEW_BYTES', integer(1)) ?? 8 * 1024 ** 3,
    quotaBytes: read('SEPARATRIX_QUOTA_BYTES', integer(1)) ?? 256 * 1024 ** 3,
    simulationThreads:
      read('SEPARATRIX_SIMULATION_THREADS', integer(databaseUrl ? 0 : 1, 256)) ??
      Math.max(1, availableParallelism() - 1),
    steppedRuns: read('SEPARATRIX_STEPPED_RUNS', integer(1, 256)) ?? 8,
    steppedIdleSeconds: read('SEPARATRIX_STEPPED_IDLE_SECONDS', integer(1, 86_400)) ?? 600,
    smtpUrl: read('SMTP_URL', smtpAddress),
    mailFrom: read('SEPARATRIX_MAIL_FROM', emailAddress),
    contactEmail: read('SEPARATRIX_CONTACT_EMAIL', emailAddress),
    registration:
      read('SEPARATRIX_REGISTRATION', oneOf('open', 'invite')) ??
      (isReachedByOthers ? 'invite' : 'open'),
    rateLimitFactor: read('SEPARATRIX_RATE_LIMIT_FACTOR', integer(1, 1_000_000)) ?? 1,
    logLevel: read('SEPARATRIX_LOG_LEVEL', oneOf('silent', 'error', 'warn', 'info')) ?? 'warn',
    notebookPort: read('SEPARATRIX_NOTEBOOK_PORT', integer(0, 65_535)),
    notebookPublicUrl: read('SEPARATRIX_NOTEBOOK_PUBLIC_URL', webOrigin),
    notebookUrl: read('SEPARATRIX_NOTEBOOK_URL', webAddress),
    pythonPackagesUrl: read('SEPARATRIX_PYTHON_PACKAGES_URL', webFolder),
  };
  if (settings.publicUrl && settings.notebookPublicUrl === settings.publicUrl) {
    faults.push(
      'SEPARATRIX_NOTEBOOK_PUBLIC_URL must be another origin than SEPARATRIX_PUBLIC_URL.',
    );
  }
  if (faults.length > 0) throw new Error(faults.join('\n'));
  return settings;
}

export function isLoopback(name: string): boolean {
  return /^(([\w-]+\.)*localhost|127(\.\d+){3}|\[?::1\]?)$/i.test(name);
}

/** Whether only this machine can reach the server. */
export function isLocalDeployment({ host, publicUrl }: Settings): boolean {
  return isLoopback(publicUrl ? new URL(publicUrl).hostname : host);
}
