import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdir, readFile, realpath, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { waitFor } from '../../../server/platform/wait-for.ts';
import { findProgram } from '../../support/browser-path.ts';
import type { Rig } from '../rig.ts';

const PASSWORD = 'bench';
export const COUCH_HEADERS = { authorization: `Basic ${btoa(`admin:${PASSWORD}`)}` };

/** A CouchDB of the benchmark's own on loopback, with its default settings otherwise. */
export async function startCouchDb(rig: Rig) {
  const program = findProgram('couchdb');
  if (!program)
    throw new Error(
      'couchdb is not on the PATH. conda-forge has it: micromamba create -p DIR -c conda-forge couchdb',
    );
  const dir = join(rig.dir, 'couchdb');
  const [ini, args, uriFile] = [join(dir, 'local.ini'), join(dir, 'vm.args'), join(dir, 'uri')];
  await mkdir(dir);
  // With no node name, Erlang opens no port of its own.
  await writeFile(args, '+K true\n+A 16\n+Bd -noinput\n');
  await writeFile(
    ini,
    `[couchdb]\nsingle_node = true\ndatabase_dir = ${dir}\nview_index_dir = ${dir}\nuri_file = ${uriFile}
[chttpd]\nbind_address = 127.0.0.1\nport = 0\n[log]\nlevel = error\n[admins]\nadmin = ${PASSWORD}\n`,
  );
  const defaults = join(await realpath(program), '../../etc/default.ini');
  const env = { ...process.env, COUCHDB_ARGS_FILE: args, COUCHDB_INI_FILES: `${defaults} ${ini}` };
  const child = spawn(program, [], { env, stdio: 'ignore' });
  rig.defer(() => child.kill() && once(child, 'exit'));

  const url = await waitFor(async () => {
    const address = (await readFile(uriFile, 'utf8').catch(() => '')).trim().replace(/\/$/, '');
    const up = await fetch(`${address}/_up`).catch(() => undefined);
    return up?.ok ? address : undefined;
  }, 60_000);
  if (!url) throw new Error('CouchDB did not start');
  return url;
}
