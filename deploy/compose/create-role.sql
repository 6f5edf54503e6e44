-- The postgres image runs this once, when it sets up an empty volume. The service gets an ordinary role.
\getenv password POSTGRES_PASSWORD
CREATE ROLE baccarat LOGIN PASSWORD :'password';
CREATE DATABASE baccarat OWNER baccarat;

-- The service knows POSTGRES_PASSWORD, so that must not admit the superuser. Inside the container no password is needed.
ALTER ROLE postgres PASSWORD NULL;
