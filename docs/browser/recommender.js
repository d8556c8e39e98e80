// Runs a dbrec export in DuckDB-Wasm. All that the page asks of the file is here.

const LIBRARY = new URL("duckdb/", import.meta.url);

export async function openRecommender(url) {
  const [database, bytes] = await Promise.all([startDuckDB(), download(url).then((file) => file.arrayBuffer())]);
  await database.registerFileBuffer("recommender.duckdb", new Uint8Array(bytes));
  const connection = await database.connect();
  await connection.query(`
    set autoload_known_extensions = false; -- they would come from another host
    attach 'recommender.duckdb' as recommender (type duckdb, read_only);
    use recommender`);

  async function rows(sql, ...values) {
    const statement = await connection.prepare(sql);
    try {
      return (await statement.query(...values)).toArray().map((row) => row.toJSON());
    } finally {
      await statement.close();
    }
  }

  const [{ low, high, counts }] = await rows("from dbrec_meta");
  return {
    scale: { low, high, counts: Boolean(counts) },

    find: (text, most) => rows("from find_items(?::varchar) limit ?::integer", text, most),

    // `ratings` is a Map from item id to rating. DuckDB-Wasm binds no lists, so each value has its own placeholder.
    recommend(ratings) {
      const slots = (type) => Array(ratings.size).fill(`?::${type}`).join();
      const sql = `from recommend_for(map([${slots("varchar")}], [${slots("double")}]), n := 10)`;
      return rows(sql, ...ratings.keys(), ...ratings.values());
    },
  };
}

async function startDuckDB() {
  // DuckDB-Wasm waits for ever on a file that it cannot fetch, so it is handed ones that have arrived.
  const local = async (name) => URL.createObjectURL(await (await download(new URL(name, LIBRARY))).blob());
  const [duckdb, worker, wasm] = await Promise.all([
    import(new URL("duckdb-browser.js", LIBRARY)),
    local("duckdb-browser-eh.worker.js"),
    local("duckdb-eh.wasm"),
  ]);
  const database = new duckdb.AsyncDuckDB(new duckdb.VoidLogger(), new Worker(worker));
  await database.instantiate(wasm);
  return database;
}

async function download(url) {
  // Always ask the host whether the file has changed, so that a new export is seen.
  const response = await fetch(url, { cache: "no-cache" });
  if (!response.ok) throw new Error(`${response.url} gave HTTP status ${response.status}.`);
  return response;
}
