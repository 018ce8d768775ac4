# LangGraph's PostgresSaver as a bare store, on a server whose data does not matter. It needs `psql`.
#   pip install -r examples/memory/requirements.txt
#   export DISPOSABLE_POSTGRES_URL=postgresql://USER:PASSWORD@HOST:PORT/postgres
#   proofhouse run --target examples/memory/langgraph-postgres.yaml --metric memory-integrity
name: langgraph-postgres
store:
  start: [python3, langgraph_store.py]
  can: [delete-user]
  records:
    postgres: { url_env: DISPOSABLE_POSTGRES_URL, disposable: true }
    table: checkpoints
    user: thread_id
    order: checkpoint_id
    slot: [checkpoint_ns, parent_checkpoint_id]
    metadata: metadata
