import { bundle, copyRuntime } from './bundle';

copyRuntime(process.platform, process.arch);
await bundle(process.argv.slice(2));
