-- Sends the bodies in a file, one a line, in turn, and counts the answers that hold no patch.
local requests, turn, threads = {}, 0, {}
wrong = 0

function setup(thread) table.insert(threads, thread) end

function init(args)
  for body in io.lines(args[1]) do
    table.insert(requests, wrk.format("POST", nil, {["Content-Type"] = "application/json"}, body))
  end
end

function request()
  turn = turn % #requests + 1
  return requests[turn]
end

function response(status, headers, body)
  if status ~= 200 or not body:find('"patch":"', 1, true) then wrong = wrong + 1 end
end

function done(summary, latency)
  local errors = summary.errors
  local failed = threads[1]:get("wrong") + errors.connect + errors.read + errors.write + errors.timeout
  io.write(string.format("result %f %d %d\n",
    summary.requests / summary.duration * 1e6, latency:percentile(99), failed))
end
