// A process that holds a cluster and prints its URL, for tests to kill.
import { openCluster } from '../private-cluster.ts';

const [dataDir = '', uid] = process.argv.slice(2);
if (uid) {
  process.setgid?.(Number(uid));
  process.setuid?.(Number(uid));
}
console.log((await openCluster(dataDir)).url);
