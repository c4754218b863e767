-- The store's format, the shared clock and the servers' heartbeats.
--
-- The files of this folder are joined into one script, with this one first. ARGV is the name of one of `calls`, then its
-- arguments. Each call is atomic, but Redis rolls nothing back, so a call checks everything before its first write.

local FORMAT = 'hangman:format'
local EPOCH = 'hangman:epoch' -- the id of the server that made the store, which changes if the store is erased
local CLOCK = 'hangman:clock' -- how far the rooms' time is ahead of Redis's
local SERVERS = 'hangman:servers' -- a server's id to the time of its last heartbeat

local CLOCK_SLACK_MS = 50

local calls = {}

local function now_ms()
  local time = redis.call('TIME')
  return time[1] * 1000 + math.floor(time[2] / 1000)
end

local function last_score(key)
  return tonumber(redis.call('ZRANGE', key, -1, -1, 'WITHSCORES')[2] or 0)
end

-- Over maxmemory, Redis refuses a script's first write if it could add data, and no later one. This one adds none.
local function pass_maxmemory()
  redis.call('ZREM', SERVERS, '')
end

local function append(key, body, kept)
  redis.call('RPUSH', key, body)
  redis.call('LTRIM', key, -kept, -1)
end

-- From each format to the next. Format 3 only adds keys.
local upgrades = {
  function()
    redis.call('ZUNIONSTORE', 'hangman:players', 1, 'hangman:ranking', 'WEIGHTS', -1)
  end,
  function() end,
}

-- Makes or upgrades the store, and returns its epoch. A newer store is left as it is, and has none.
function calls.open(server, format)
  local found = tonumber(redis.call('GET', FORMAT) or format)
  if not found or found > tonumber(format) then
    return false
  end
  pass_maxmemory()
  for older = found, format - 1 do
    upgrades[older]()
  end
  redis.call('SET', FORMAT, format)
  redis.call('SET', EPOCH, server, 'NX')
  return redis.call('GET', EPOCH)
end

-- `reached` is the rooms' time as that server has it, or 0. It never goes back, even if Redis's clock does.
function calls.heartbeat(server, format, epoch, life_ms, reached)
  if redis.call('GET', FORMAT) ~= format or redis.call('GET', EPOCH) ~= epoch then
    return redis.error_reply('ERR its data was erased or upgraded')
  end
  local probe = redis.pcall('SET', FORMAT, format, 'NX')
  local refusal = probe and probe.err or ''
  pass_maxmemory()
  local own_now = now_ms()
  local now = own_now + (redis.call('GET', CLOCK) or 0)
  if tonumber(reached) > now + CLOCK_SLACK_MS then
    now = tonumber(reached)
    redis.call('SET', CLOCK, now - own_now)
  end
  -- If nobody has been heard of late, it was Redis that was away, and all get a whole life to come back.
  local was_away = now - last_score(SERVERS) > life_ms / 2
  for _, each in ipairs(was_away and redis.call('ZRANGE', SERVERS, 0, -1) or {}) do
    redis.call('ZADD', SERVERS, now, each)
  end
  redis.call('ZADD', SERVERS, now, server)
  redis.call('ZREMRANGEBYSCORE', SERVERS, '-inf', now - life_ms)
  return { own_now, now, refusal, redis.call('ZRANGE', SERVERS, 0, -1) }
end

function calls.leave(server)
  return redis.call('ZREM', SERVERS, server)
end
