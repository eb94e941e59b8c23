#!/usr/bin/env node
// ifc-lite driver: ifclite.mjs open|props|geom FILE.  Env: THREADS (2), SCAN=js|wasm, DUMP=path.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import * as C from './common.mjs';
const workers = C.spawn(import.meta.url);
async function wasmApi() {
  const w = await import('@ifc-lite/wasm');
  w.initSync({ module: readFileSync(createRequire(import.meta.url).resolve('@ifc-lite/wasm/ifc-lite_bg.wasm')) });
  return new w.IfcAPI();
}
if (C.job === 'geom') {
  // the two WASM calls that GeometryProcessor wraps, without its GPU buffer building
  const api = await wasmApi(),
    t1 = C.now(),
    data = C.read();
  api.setMergeLayers(true); // one solid per wall, not one per material layer
  const pre = api.buildPrePassOnce(data),
    t2 = C.now(),
    total = pre.totalJobs ?? 0,
    rtc = pre.rtcOffset ?? [0, 0, 0],
    out = new Map();
  const held = typeof api.processGeometryBatchFromSource === 'function';
  if (held) api.setSourceBytes(data); // otherwise every batch copies the file into WASM again
  const step = C.threads > 1 ? Math.max(16, Math.ceil(total / 24)) : Math.max(1, Math.min(total, 5000));
  for (let at; (at = C.claim(step)) < total;) {
    const args = [
      pre.jobs.slice(at * 3, (at + step) * 3),
      pre.unitScale,
      rtc[0],
      rtc[1],
      rtc[2],
      pre.needsShift,
      pre.voidKeys,
      pre.voidCounts,
      pre.voidValues,
      pre.styleIds,
      pre.styleColors,
      pre.planeAngleToRadians,
    ];
    const col = held ? api.processGeometryBatchFromSource(...args) : api.processGeometryBatch(data, ...args);
    for (let i = 0, n = col.length; i < n; i++) {
      const g = col.takeMesh(i);
      if (!g) continue;
      const c = g.ifcType.toUpperCase(),
        k = g.geometryClass,
        id = g.expressId;
      if (k !== 1 && k !== 2 && !c.startsWith('IFCOPENING')) {
        // 1 and 2 are type-library shapes
        const p = g.positions,
          idx = g.indices;
        if (idx.length) {
          const row = out.get(id) ?? [id, c, 0, 0];
          out.set(id, row);
          row[2] += Math.abs(C.signedVolume(p, idx, 3, p[0], p[1], p[2]));
          row[3] += idx.length / 3;
        }
      }
      g.free();
    }
    col.free();
  }
  C.finish('ifc-lite', t1, t2, await C.geomReport([...out.values()], workers));
} else {
  const P = await import('@ifc-lite/parser');
  const options = {
    disableWorkerScan: true,
    yieldIntervalMs: 1e9,
    wasmApi: process.env.SCAN === 'wasm' ? await wasmApi() : undefined,
  };
  const t1 = C.now(),
    b = C.read();
  const store = await new P.IfcParser().parseColumnar(
      b.byteLength === b.buffer.byteLength ? b.buffer : new Uint8Array(b).buffer,
      options,
    ),
    t2 = C.now();
  const under = (...roots) =>
    [...store.entityIndex.byType].filter(([t]) => P.getInheritanceChainAcrossSchemas(t).some((s) => roots.includes(s)));
  if (C.job === 'open') {
    const n = new Map(under('IfcProduct').map(([t, list]) => [t.toUpperCase(), list.length]));
    C.finish('ifc-lite', t1, t2, () => C.openReport(n));
  } else {
    const byType = new Map(),
      DEFINES_BY_TYPE = P.REL_TYPE_MAP.IFCRELDEFINESBYTYPE;
    const rows = under('IfcDoor', 'IfcWall')
      .flatMap(([, list]) => list)
      .map((id) => {
        const t = store.relationships.getRelated(id, DEFINES_BY_TYPE, 'inverse')[0],
          vals = new Map();
        if (t !== undefined && !byType.has(t))
          byType.set(t, P.extractTypePropertiesOnDemand(store, id)?.properties ?? []);
        for (const set of [...(byType.get(t) ?? []), ...P.extractPropertiesOnDemand(store, id)])
          for (const p of set.properties) vals.set(`${set.name}|${p.name}`, p.value);
        const s = store.spatialHierarchy?.elementToStorey.get(id);
        return [store.entities.getGlobalId(id), s === undefined ? null : store.entities.getName(s), vals];
      });
    C.finish('ifc-lite', t1, t2, () => C.propsReport(rows));
  }
}
