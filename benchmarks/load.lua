-- Sends the requests in a file in turn. Each is a line: the path, a space and the body.
-- An answer is wrong if it denies, or shows that muster failed or left something unchecked.
local requests, turn, threads = {}, 0, {}
wrong, unpatched = 0, 0

function setup(thread) table.insert(threads, thread) end

function init(args)
  connections = tonumber(args[2])
  for line in io.lines(args[1]) do
    local path, body = line:match("^(%S+) (.*)")
    table.insert(requests, wrk.format("POST", path, {["Content-Type"] = "application/json"}, body))
  end
end

function request()
  turn = turn % #requests + 1
  if requests[turn]:sub(1, 14) ~= "POST /validate" then unpatched = unpatched + 1 end
  return requests[turn]
end

function response(status, headers, body)
  local is_whole = not (body:find("[unfinished]", 1, true) or body:find("failed on", 1, true))
  if not (status == 200 and is_whole and body:find('"allowed":true', 1, true)) then wrong = wrong + 1 end
  if body:find('"patch":"', 1, true) then unpatched = unpatched - 1 end
end

function done(summary, latency)
  local errors = summary.errors
  local failed = threads[1]:get("wrong") + errors.connect + errors.read + errors.write + errors.timeout
  -- Each connection may still wait for an answer, and wrk makes one request that it does not send.
  failed = failed + math.max(0, threads[1]:get("unpatched") - threads[1]:get("connections") - 1)
  io.write(string.format("result %f %d %d\n",
    summary.requests / summary.duration * 1e6, latency:percentile(99), failed))
end
