// Shared by the Node drivers: checksums, mesh volume, worker fan-out, the one JSON line.
import { createHash } from 'node:crypto';
import { writeFileSync, writeSync, readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { Worker, isMainThread, workerData, parentPort } from 'node:worker_threads';
console.log = console.info = console.warn = console.debug = () => {};
export const [job, path] = isMainThread ? process.argv.slice(2) : ['geom', workerData.path];
export const now = () => performance.now() / 1000;
const round = (x, d) => +x.toFixed(d);
const sorted = (lines) =>
  lines.some((l) => /[\ud800-\udfff]/.test(l))
    ? lines.sort((a, b) => Buffer.compare(Buffer.from(a), Buffer.from(b)))
    : lines.sort();
const digest = (lines) => createHash('sha1').update(sorted(lines).join('\n')).digest('hex').slice(0, 12);
const canon = (v) =>
  v == null
    ? ''
    : typeof v === 'boolean'
      ? v
        ? 'T'
        : 'F'
      : typeof v === 'number'
        ? String(Math.floor(v * 1000 + 0.5))
        : Array.isArray(v)
          ? v.map(canon).join(', ')
          : typeof v === 'string'
            ? v
            : '?';
export const read = () => readFileSync(path);
export const openReport = (n) => ({
  products: [...n.values()].reduce((a, b) => a + b, 0),
  classes: n.size,
  check: digest([...n].map(([k, v]) => `${k}=${v}`)),
});
export function propsReport(rows) {
  // rows: [guid, storey|null, Map("set|property" -> value)]
  const keys = [],
    full = [];
  for (const [g, s, vals] of rows)
    for (const [k, v] of vals) {
      const key = `${g}|${s ?? ''}|${k}`;
      keys.push(key);
      full.push(`${key}|${canon(v)}`);
    }
  const out = {
    elements: rows.length,
    with_storey: rows.filter((r) => r[1] != null).length,
    values: keys.length,
    keys_check: digest(keys),
    values_check: digest(full),
  };
  if (process.env.DUMP) writeFileSync(process.env.DUMP, full.join('\n') + '\n');
  return out;
}
export function signedVolume(p, idx, stride, ox, oy, oz) {
  let s = 0;
  for (let i = 0; i < idx.length; i += 3) {
    const a = idx[i] * stride,
      b = idx[i + 1] * stride,
      c = idx[i + 2] * stride;
    const bx = p[b] - ox,
      by = p[b + 1] - oy,
      bz = p[b + 2] - oz,
      cx = p[c] - ox,
      cy = p[c + 1] - oy,
      cz = p[c + 2] - oz;
    s +=
      (p[a] - ox) * (by * cz - bz * cy) + (p[a + 1] - oy) * (bz * cx - bx * cz) + (p[a + 2] - oz) * (bx * cy - by * cx);
  }
  return s / 6;
}
// Neither library has threads under Node, so each thread loads the file itself and all draw work from one counter.
export const threads = +(process.env.THREADS ?? 2);
const counter = isMainThread ? new Int32Array(new SharedArrayBuffer(4)) : workerData.counter;
export const claim = (n) => Atomics.add(counter, 0, n);
export const spawn = (url) =>
  job === 'geom' && isMainThread
    ? Array.from(
        { length: threads - 1 },
        () =>
          new Promise((ok, no) =>
            new Worker(new URL(url), { workerData: { path, counter } }).once('message', ok).once('error', no),
          ),
      )
    : [];
export async function geomReport(mine, workers) {
  // mine: [[id, CLASS, volume, triangles]]
  if (!isMainThread) {
    parentPort.postMessage(mine);
    return null;
  }
  const all = mine.concat(...(await Promise.all(workers)));
  return () => {
    const by = new Map();
    let tris = 0,
      total = 0;
    for (const [, c, v, t] of all) {
      by.set(c, (by.get(c) ?? 0) + v);
      tris += t;
      total += v;
    }
    if (process.env.DUMP)
      writeFileSync(
        process.env.DUMP,
        all
          .sort((a, b) => a[0] - b[0])
          .map(([i, c, v]) => `${i}\t${c}\t${v.toFixed(6)}\n`)
          .join(''),
      );
    return {
      threads,
      meshed: all.length,
      triangles: tris,
      volume_m3: round(total, 2),
      top: Object.fromEntries(
        [...by]
          .sort((a, b) => b[1] - a[1])
          .slice(0, 4)
          .map(([k, v]) => [k, round(v, 2)]),
      ),
    };
  };
}
export function finish(peer, t1, t2, report) {
  if (!report) return;
  const t3 = now();
  writeSync(
    1,
    JSON.stringify({
      peer,
      job,
      file: basename(path),
      init_s: round(t1, 3),
      parse_s: round(t2 - t1, 3),
      seconds: round(t3 - t1, 3),
      ...report(),
    }) + '\n',
  );
  process.exit(0);
}
