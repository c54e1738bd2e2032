-- A script for wrk. Arguments: the text that every reply must hold, and a body to POST if any.
local threads = {}

function setup(thread)
  threads[#threads + 1] = thread
end

function init(args)
  expected, wrong = args[1], 0
  if args[2] then
    wrk.method, wrk.body = "POST", args[2]
    wrk.headers["Content-Type"] = "application/json"
  end
end

function response(status, headers, body)
  if status ~= 200 or not body:find(expected, 1, true) then
    wrong, example = wrong + 1, status .. " " .. body
  end
end

function done(summary)
  local errors = summary.errors
  local failed = errors.connect + errors.read + errors.write + errors.timeout
  for _, thread in ipairs(threads) do
    failed = failed + thread:get("wrong")
    print("Example of a wrong reply: " .. (thread:get("example") or "none"))
  end
  print("Failed: " .. failed)
end
