#!/usr/bin/env node
// web-ifc driver: webifc.mjs open|props|geom FILE.  Env: THREADS (2), DUMP=path.
import { createRequire } from 'node:module';
import * as C from './common.mjs';
const workers = C.spawn(import.meta.url);
const W = createRequire(import.meta.url)('web-ifc');
const api = new W.IfcAPI();
await api.Init();
api.SetLogLevel(W.LogLevel.LOG_LEVEL_OFF);
const t1 = C.now(),
  m = api.OpenModel(C.read()),
  t2 = C.now();
if (m < 0) throw new Error('web-ifc could not open the file');
const ids = (t, sub = false) => {
  const v = api.GetLineIDsWithType(m, t, sub);
  return Array.from({ length: v.size() }, (_, i) => v.get(i));
};
const raw = (list) => (list.length ? api.GetRawLinesData(m, list) : []);
const productTypes = () => [
  ...new Set(
    W.InheritanceDef[W.SchemaNames.findIndex((n) => n?.includes(api.GetModelSchema(m).toUpperCase()))][W.IFCPRODUCT],
  ),
];
const name = (t) => api.GetNameFromTypeCode(t).toUpperCase();
const jobs = {
  open() {
    const n = new Map();
    for (const t of productTypes()) {
      const k = api.GetLineIDsWithType(m, t).size();
      if (k) n.set(name(t), k);
    }
    return () => C.openReport(n);
  },
  props() {
    // raw lines in batches; the properties.getPropertySets() helper rescans relations for each element
    const els = [...new Set([...ids(W.IFCDOOR, true), ...ids(W.IFCWALL, true)])],
      own = new Map(els.map((i) => [i, []]));
    const typeOf = new Map(),
      parent = new Map(),
      refs = (a) => (Array.isArray(a) ? a : Array.isArray(a?.value) ? a.value : a ? [a] : []).map((r) => r.value);
    const storeys = new Map(raw(ids(W.IFCBUILDINGSTOREY)).map((l) => [l.ID, l.arguments[2]?.value ?? '']));
    for (const { arguments: a } of raw(ids(W.IFCRELAGGREGATES))) for (const c of refs(a[5])) parent.set(c, a[4]?.value);
    for (const { arguments: a } of raw(ids(W.IFCRELCONTAINEDINSPATIALSTRUCTURE)))
      for (const c of refs(a[4])) parent.set(c, a[5]?.value);
    for (const { arguments: a } of raw(ids(W.IFCRELDEFINESBYTYPE)))
      for (const c of refs(a[4])) if (own.has(c) && a[5]) typeOf.set(c, a[5].value);
    for (const { arguments: a } of raw(ids(W.IFCRELDEFINESBYPROPERTIES)))
      for (const c of refs(a[4])) own.get(c)?.push(...refs(a[5]));
    const typeSets = new Map(raw([...new Set(typeOf.values())]).map((l) => [l.ID, refs(l.arguments[5])]));
    const sets = new Map(
      raw([...new Set([...own.values(), ...typeSets.values()].flat())])
        .filter((l) => l.type === W.IFCPROPERTYSET)
        .map((l) => [l.ID, [l.arguments[2]?.value ?? '', refs(l.arguments[4])]]),
    );
    const val = (v) =>
      v == null
        ? null
        : Array.isArray(v)
          ? v.map(val)
          : v.typecode === W.IFCBOOLEAN || v.typecode === W.IFCLOGICAL
            ? v.value === true || v.value === 'T'
              ? true
              : v.value === false || v.value === 'F'
                ? false
                : 'UNKNOWN'
            : typeof v.value === 'string' && /(MEASURE|REAL|INTEGER)$/.test(typeName(v.typecode))
              ? +v.value
              : v.value;
    const names = new Map(),
      typeName = (t) => names.get(t) ?? (names.set(t, t ? name(t) : ''), names.get(t));
    const props = new Map(
      raw([...new Set([...sets.values()].flatMap((s) => s[1]))]).map((l) => [
        l.ID,
        [l.arguments[0]?.value, val(l.arguments[2])],
      ]),
    );
    const rows = raw(els).map((l) => {
      let s = l.ID;
      for (let d = 0; d < 64 && s !== undefined && !storeys.has(s); d++) s = parent.get(s);
      const vals = new Map();
      for (const id of [...(typeSets.get(typeOf.get(l.ID)) ?? []), ...own.get(l.ID)]) {
        const set = sets.get(id);
        if (set)
          for (const p of set[1]) {
            const x = props.get(p);
            if (x) vals.set(`${set[0]}|${x[0]}`, x[1]);
          }
      }
      return [l.arguments[0].value, storeys.get(s) ?? null, vals];
    });
    return () => C.propsReport(rows);
  },
  geom() {
    const cls = new Map(),
      out = [];
    for (const t of productTypes()) {
      const c = name(t);
      if (!c.startsWith('IFCOPENING')) for (const i of ids(t)) cls.set(i, c);
    }
    const todo = [...cls.keys()],
      step = C.threads > 1 ? 16 : todo.length + 1;
    for (let at; (at = C.claim(step)) < todo.length;)
      api.StreamMeshes(m, todo.slice(at, at + step), (mesh) => {
        let vol = 0,
          tris = 0;
        for (let i = 0, n = mesh.geometries.size(); i < n; i++) {
          const { geometryExpressID: id, flatTransformation: x } = mesh.geometries.get(i),
            g = api.GetGeometry(m, id);
          const p = api.GetVertexArray(g.GetVertexData(), g.GetVertexDataSize()),
            idx = api.GetIndexArray(g.GetIndexData(), g.GetIndexDataSize());
          g.delete();
          const det =
            x[0] * (x[5] * x[10] - x[6] * x[9]) -
            x[4] * (x[1] * x[10] - x[2] * x[9]) +
            x[8] * (x[1] * x[6] - x[2] * x[5]);
          if (idx.length >= 3) {
            vol += Math.abs(C.signedVolume(p, idx, 6, p[0], p[1], p[2]) * det);
            tris += idx.length / 3;
          }
        }
        if (tris) out.push([mesh.expressID, cls.get(mesh.expressID), vol, tris]);
      });
    return C.geomReport(out, workers);
  },
};
C.finish('web-ifc', t1, t2, await jobs[C.job]());
