import { Ajv } from 'ajv';
import standaloneCode from 'ajv/dist/standalone/index.js';
import { runnerImport, type Plugin } from 'vite';

const SUFFIX = '?validators';

/**
 * `import validators from './schemas.ts?validators'` gives an ajv validator for each export named
 * `…Schema`. They are compiled here because the page may not evaluate text, and so that neither
 * ajv nor typebox is sent to the browser. Validating fills in defaults.
 */
export default function validators(): Plugin {
  return {
    name: 'validators',
    enforce: 'pre',
    async load(id) {
      if (!id.endsWith(SUFFIX)) return;
      const path = id.slice(0, -SUFFIX.length);
      const { module, dependencies } = await runnerImport<Record<string, object>>(path);
      for (const file of [path, ...dependencies]) this.addWatchFile(file);

      const ajv = new Ajv({
        code: { source: true, esm: true },
        allErrors: true,
        useDefaults: true,
        allowUnionTypes: true,
      });
      const names = Object.keys(module).filter((name) => name.endsWith('Schema'));
      for (const name of names) ajv.addSchema(module[name], name);
      const code = standaloneCode(ajv, Object.fromEntries(names.map((name) => [name, name])));
      return `${importRuntime(code)}\nexport default { ${names.join(', ')} };`;
    },
  };
}

/** ajv calls `require` for its helpers even in ES module output. Bundlers differ on their default export. */
function importRuntime(code: string): string {
  const imports: string[] = [];
  const body = code.replaceAll(/require\("(ajv\/[^"]+)"\)\.default/g, (_, helper: string) => {
    const name = `helper${imports.length}`;
    imports.push(`import ${name} from '${helper}.js';`);
    return `(${name}.default ?? ${name})`;
  });
  return [...imports, body].join('\n');
}
