import { installed } from '../server/src/folders';
import { bundle } from './bundle';
import { copyRuntime, HERE, runtimeFor } from './runtime';

const dist = installed('dist');
copyRuntime(dist, HERE);
await bundle(dist, process.argv.slice(2), { sourcemap: 'linked', alias: { 'onnxruntime-node': runtimeFor(HERE) } });
